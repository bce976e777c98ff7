// The arith, index and ub dialects. Result types come from the operands, so that the body of a
// linalg op can be read with whole arrays for its scalars.
#include "harness/targets/mlir/read/reader.h"

IdVec mlir_elementwise_operands(Reader *r) {
  IdVec x = mlir_operands_from(r, 0);
  if (!x.count)
    mlir_refuse_form(r);
  // Ours would stretch a size of 1.
  for (uint32_t i = 0; i + 1 < x.count; i++)
    if (mlir_operand_type(r, i)->kind == TYPE_TENSOR && type_of(r, x.at[i])->dynamic_count)
      emit_assume_sizes(r, x.at[i], emit_sizes(r, VEC_LAST(&x)));
  return x;
}

static IdVec operand_pair(Reader *r) {
  return ids_part(r, mlir_elementwise_operands(r), 0, 2);
}

void mlir_read_same(Reader *r) {
  mlir_give(r, emit_arithmetic(r, (OpKind)r->detail, mlir_flags(r), mlir_elementwise_operands(r)));
}

void mlir_read_convert(Reader *r) {
  enum { TO_NEAREST_EVEN };
  if (mlir_has(r, "roundingmode") && mlir_number(r, "roundingmode") != TO_NEAREST_EVEN)
    mlir_refuse(r, " with a rounding mode");
  Elem elem = mlir_result_type(r)->elem;
  mlir_give(r, emit_convert(r, mlir_operand(r, 0), elem, r->detail, mlir_flags(r)));
}

void mlir_read_bitcast(Reader *r) {
  mlir_give(r, mlir_regroup_bits(r, mlir_operand(r, 0), mlir_result_type(r)->elem));
}

static ValueId make_step(void *reader, OpKind kind, ValueId x, ValueId y, Elem elem,
                         int32_t number) {
  Reader *r = reader;
  if (kind == OP_CONST)
    return emit_integer(r, elem, number);
  if (op_table[kind].rule == RULE_CONVERT)
    return emit_convert(r, x, elem, kind == OP_UCONVERT, 0);
  Flags flags = elem_is_float(elem_of(r, x)) ? mlir_flags(r) : 0;
  return emit_arithmetic(r, kind, flags, y ? IDS(x, y) : IDS(x));
}

ValueId mlir_formula(Reader *r, FormulaId id, ValueId x, ValueId y) {
  return formula_make(id, elem_of(r, x), x, y, make_step, r);
}

static void read_formula(Reader *r) {
  IdVec x = operand_pair(r);
  mlir_give(r, mlir_formula(r, (FormulaId)r->detail, x.at[0], x.at[1]));
}

// The high half of the 128-bit product of two unsigned i64, by halves of 32 bits.
static ValueId high_product(Reader *r, ValueId x, ValueId y) {
  ValueId half = emit_integer(r, ELEM_I64, 32), mask = emit_integer(r, ELEM_I64, UINT32_MAX);
  ValueId x0 = EMIT(r, OP_AND, x, mask), x1 = EMIT(r, OP_USHR, x, half);
  ValueId y0 = EMIT(r, OP_AND, y, mask), y1 = EMIT(r, OP_USHR, y, half);
  ValueId carry = EMIT(r, OP_USHR, EMIT(r, OP_MUL, x0, y0), half);
  ValueId first = EMIT(r, OP_ADD, EMIT(r, OP_MUL, x1, y0), carry);
  ValueId low = EMIT(r, OP_AND, first, mask);
  ValueId second = EMIT(r, OP_USHR, EMIT(r, OP_ADD, EMIT(r, OP_MUL, x0, y1), low), half);
  ValueId carries = EMIT(r, OP_ADD, EMIT(r, OP_USHR, first, half), second);
  return EMIT(r, OP_ADD, EMIT(r, OP_MUL, x1, y1), carries);
}

// With x at the top of its i64, the high half is the wanted one at any width.
static ValueId wide_high_product(Reader *r, ValueId x, ValueId y, bool is_unsigned) {
  Elem elem = elem_of(r, x);
  x = EMIT(r, OP_SHL, emit_convert(r, x, ELEM_I64, true, 0),
           emit_integer(r, ELEM_I64, 64 - elem_bits(elem)));
  y = emit_convert(r, y, ELEM_I64, is_unsigned, 0);
  ValueId high = high_product(r, x, y), last_bit = emit_integer(r, ELEM_I64, 63);
  if (!is_unsigned) {
    high = EMIT(r, OP_SUB, high, EMIT(r, OP_AND, EMIT(r, OP_SHR, x, last_bit), y));
    high = EMIT(r, OP_SUB, high, EMIT(r, OP_AND, EMIT(r, OP_SHR, y, last_bit), x));
  }
  return emit_convert(r, high, elem, false, 0);
}

static void read_pair(Reader *r) {
  IdVec x = operand_pair(r);
  FormulaId id = (FormulaId)r->detail;
  ValueId first = emit_arithmetic(r, formulas[id].plain_op, 0, x);
  ValueId second = id != FORMULA_CARRY && elem_bits(elem_of(r, first)) > 32
                       ? wide_high_product(r, x.at[0], x.at[1], id == FORMULA_HIGH_UPRODUCT)
                       : mlir_formula(r, id, x.at[0], x.at[1]);
  mlir_give_all(r, IDS(first, second));
}

// In the order of cmpi's and icmp's predicate numbers.
static const OpKind comparisons[] = {OP_EQ, OP_NE,  OP_LT,  OP_LE,  OP_GT,
                                     OP_GE, OP_ULT, OP_ULE, OP_UGT, OP_UGE};

void mlir_read_cmpi(Reader *r) {
  OpKind kind = comparisons[mlir_number_below(r, "predicate", COUNT_OF(comparisons))];
  mlir_give(r, emit_arithmetic(r, kind, 0, operand_pair(r)));
}

static void read_index_cmp(Reader *r) {
  static const char *const names[] = {" eq>",  " ne>",  " slt>", " sle>", " sgt>",
                                      " sge>", " ult>", " ule>", " ugt>", " uge>"};
  size_t i = 0;
  while (!mlir_word_contains(mlir_required(r, "pred"), names[i]))
    if (++i == COUNT_OF(names))
      mlir_refuse(r, " with this predicate");
  mlir_give(r, emit_arithmetic(r, comparisons[i], 0, operand_pair(r)));
}

void mlir_read_cmpf(Reader *r) {
  enum { NEVER, OEQ, OGT, OGE, OLT, OLE, ONE, ORD, UEQ, UGT, UGE, ULT, ULE, UNE, UNO, ALWAYS, END };
  static const OpKind kinds[END] = {
      [OEQ] = OP_EQ, [OGT] = OP_GT, [OGE] = OP_GE, [OLT] = OP_LT, [OLE] = OP_LE, [UNE] = OP_NE};
  static const FormulaId tests[END] = {
      [ONE] = FORMULA_APART,  [ORD] = FORMULA_ORDERED,    [UEQ] = FORMULA_NOT_APART,
      [UGT] = FORMULA_NOT_LE, [UGE] = FORMULA_NOT_LT,     [ULT] = FORMULA_NOT_GE,
      [ULE] = FORMULA_NOT_GT, [UNO] = FORMULA_NOT_ORDERED};
  uint32_t wanted = mlir_number_below(r, "predicate", END);
  IdVec x = operand_pair(r);
  if (wanted == NEVER || wanted == ALWAYS) {
    ValueId answer = emit_integer(r, ELEM_BOOL, wanted == ALWAYS);
    mlir_give(r, rank_of(r, x.at[0]) ? emit_stretch(r, answer, emit_sizes(r, x.at[0])) : answer);
  } else {
    mlir_give(r, kinds[wanted] ? emit_arithmetic(r, kinds[wanted], mlir_flags(r), x)
                               : mlir_formula(r, tests[wanted], x.at[0], x.at[1]));
  }
}

void mlir_read_select(Reader *r) {
  IdVec x = mlir_operands(r, 0, 3);
  const MlirType *type = mlir_result_type(r);
  bool chooses_whole = mlir_operand_type(r, 0)->kind == TYPE_SCALAR;
  // Bufferized, a poison condition would give a poison memref, which nothing may read.
  if (r->is_source && chooses_whole && mlir_starts_with(type->text.chars, "tensor<"))
    emit_assume(r, EMIT(r, OP_EQ, x.at[0], x.at[0]), HAZARD_INDEX_POISON_USE);
  if (type->kind > TYPE_TENSOR || (chooses_whole && ir_type(r->m, type->id)->dynamic_count)) {
    // A condition that is poison gives poison, where a branch on it would be undefined.
    ValueId condition = EMIT(r, OP_FREEZE, x.at[0]);
    mlir_give_all(r, emit_end_when(r, emit_when(r, condition), IDS(x.at[1]), IDS(x.at[2])));
  } else if (type->inner_rank && !chooses_whole) {
    IdVec units = ids_repeated(r, emit_index(r, 1), type->inner_rank);
    ValueId condition = emit_reshape(r, x.at[0], ids_joined(r, emit_sizes(r, x.at[0]), units));
    mlir_give(r, EMIT(r, OP_SELECT, condition, x.at[1], x.at[2]));
  } else {
    mlir_give(r, emit_arithmetic(r, OP_SELECT, mlir_flags(r), mlir_elementwise_operands(r)));
  }
}

void mlir_read_poison(Reader *r) {
  const MlirType *type = mlir_result_type(r);
  if (type->kind == TYPE_BUFFER) {
    mlir_give(r, mlir_view_of_nothing(r, ir_type(r->m, type->id)));
  } else if (type->kind == TYPE_TENSOR) {
    mlir_give(
        r, emit_sized(r, OP_POISON, TYPE_TENSOR, type->elem, NO_IDS, mlir_sizes(r, type, 0), NULL));
  } else {
    mlir_give(r, emit_poison(r, type->id));
  }
}

static void read_index_width(Reader *r) {
  mlir_give(r, emit_index(r, elem_bits(ELEM_INDEX)));
}

#define ON_INTEGERS(arith, index, read, detail)                                                    \
  {"arith." arith, read, detail}, {                                                                \
    "index." index, read, detail                                                                   \
  }

const KnownOp mlir_arith_ops[] = {
    ON_INTEGERS("addi", "add", mlir_read_same, OP_ADD),
    ON_INTEGERS("subi", "sub", mlir_read_same, OP_SUB),
    ON_INTEGERS("muli", "mul", mlir_read_same, OP_MUL),
    ON_INTEGERS("divsi", "divs", mlir_read_same, OP_DIV),
    ON_INTEGERS("divui", "divu", mlir_read_same, OP_UDIV),
    ON_INTEGERS("remsi", "rems", mlir_read_same, OP_REM),
    ON_INTEGERS("remui", "remu", mlir_read_same, OP_UREM),
    ON_INTEGERS("minsi", "mins", mlir_read_same, OP_MIN),
    ON_INTEGERS("minui", "minu", mlir_read_same, OP_UMIN),
    ON_INTEGERS("maxsi", "maxs", mlir_read_same, OP_MAX),
    ON_INTEGERS("maxui", "maxu", mlir_read_same, OP_UMAX),
    ON_INTEGERS("andi", "and", mlir_read_same, OP_AND),
    ON_INTEGERS("ori", "or", mlir_read_same, OP_OR),
    ON_INTEGERS("xori", "xor", mlir_read_same, OP_XOR),
    ON_INTEGERS("shli", "shl", mlir_read_same, OP_SHL),
    ON_INTEGERS("shrsi", "shrs", mlir_read_same, OP_SHR),
    ON_INTEGERS("shrui", "shru", mlir_read_same, OP_USHR),
    ON_INTEGERS("floordivsi", "floordivs", read_formula, FORMULA_FLOOR_DIV),
    ON_INTEGERS("ceildivsi", "ceildivs", read_formula, FORMULA_CEIL_DIV),
    ON_INTEGERS("ceildivui", "ceildivu", read_formula, FORMULA_CEIL_UDIV),
    ON_INTEGERS("index_cast", "casts", mlir_read_convert, SIGNED),
    ON_INTEGERS("index_castui", "castu", mlir_read_convert, UNSIGNED),
    ON_INTEGERS("constant", "constant", mlir_read_constant, 0),
    {"arith.mulsi_extended", read_pair, FORMULA_HIGH_PRODUCT},
    {"arith.mului_extended", read_pair, FORMULA_HIGH_UPRODUCT},
    {"arith.addui_extended", read_pair, FORMULA_CARRY},
    {"arith.addf", mlir_read_same, OP_ADD},
    {"arith.subf", mlir_read_same, OP_SUB},
    {"arith.mulf", mlir_read_same, OP_MUL},
    {"arith.divf", mlir_read_same, OP_DIV},
    {"arith.remf", mlir_read_same, OP_REM},
    {"arith.negf", mlir_read_same, OP_NEG},
    {"arith.minimumf", mlir_read_same, OP_MIN},
    {"arith.maximumf", mlir_read_same, OP_MAX},
    {"arith.minnumf", mlir_read_same, OP_MINNUM},
    {"arith.maxnumf", mlir_read_same, OP_MAXNUM},
    {"arith.cmpi", mlir_read_cmpi, 0},
    {"arith.cmpf", mlir_read_cmpf, 0},
    {"arith.select", mlir_read_select, 0},
    {"arith.extsi", mlir_read_convert, SIGNED},
    {"arith.extui", mlir_read_convert, UNSIGNED},
    {"arith.trunci", mlir_read_convert, SIGNED},
    {"arith.extf", mlir_read_convert, SIGNED},
    {"arith.truncf", mlir_read_convert, SIGNED},
    {"arith.sitofp", mlir_read_convert, SIGNED},
    {"arith.uitofp", mlir_read_convert, UNSIGNED},
    {"arith.fptosi", mlir_read_convert, SIGNED},
    {"arith.fptoui", mlir_read_convert, UNSIGNED},
    {"arith.bitcast", mlir_read_bitcast, 0},
    {"index.cmp", read_index_cmp, 0},
    {"index.bool.constant", mlir_read_constant, 0},
    {"index.sizeof", read_index_width, 0},
    {"ub.poison", mlir_read_poison, 0},
    {0},
};
