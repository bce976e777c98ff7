// The arith, math, index and ub dialects. Result types come from the operands, so that the body of
// a linalg op can be read with whole arrays for its scalars.
#include "harness/targets/mlir/reader.h"

static Elem elem_of(const Reader *r, ValueId x) {
  return value_type(r->m, x)->elem;
}

static ValueId small(Reader *r, ValueId like, int32_t number) {
  return build_const(&r->b, elem_of(r, like), cell_from_small(elem_of(r, like), number));
}

static ValueId negation(Reader *r, ValueId x) {
  return mlir_retype(r, OP_NOT, 0, x);
}

// To MLIR, a signed true is -1, and narrowing to i1 keeps the lowest bit.
static ValueId convert(Reader *r, ValueId x, Elem to, bool is_unsigned) {
  Elem from = elem_of(r, x);
  if (from == to)
    return x;
  if (to == ELEM_BOOL) {
    x = elem_is_float(from) ? convert(r, x, ELEM_I8, false) : x;
    x = mlir_binary(r, OP_AND, x, small(r, x, 1));
  } else if (from == ELEM_BOOL && !is_unsigned) {
    return convert(r, mlir_retype(r, OP_NEG, 0, convert(r, x, ELEM_I8, true)), to, false);
  }
  return mlir_retype(r, is_unsigned ? OP_UCONVERT : OP_CONVERT,
                     type_with_elem(&r->m->types, value_type_id(r->m, x), to), x);
}

// Flags make results poison that the oracle would take as defined. In a pass's output that can only
// hide a bug; in a source it would raise a false alarm.
static void refuse_flags(Reader *r) {
  static const char *const flags[] = {"overflowFlags", "fastmath"};
  for (size_t i = 0; i < COUNT_OF(flags) && !r->options->source; i++) {
    Word value = mlir_attribute(r->op, flags[i]);
    if (value.chars && !mlir_word_contains(value, "<none>"))
      mlir_refuse(r, arena_printf(r->arena, " with %.*s", WORD_ARGS(value)));
  }
}

static void read_convert(Reader *r) {
  if (mlir_attribute(r->op, "roundingmode").chars)
    mlir_refuse(r, " with a rounding mode");
  refuse_flags(r);
  mlir_give(r, convert(r, mlir_operand(r, 0), mlir_result_type(r)->elem, r->detail));
}

static bool is_unsigned_kind(OpKind kind) {
  return op_table[kind].name[0] == 'u';
}

// We have no arithmetic on bool, so i1 is computed in i8.
static ValueId compute(Reader *r, OpKind kind) {
  IdVec x = mlir_operands(r, 0, op_table[kind].rule == RULE_UNARY ? 1 : 2);
  bool widened = elem_of(r, x.at[0]) == ELEM_BOOL && !elem_in(ELEM_BOOL, op_table[kind].elems);
  for (uint32_t i = 0; i < x.count && widened; i++)
    x.at[i] = convert(r, x.at[i], ELEM_I8, is_unsigned_kind(kind));
  ValueId result =
      x.count == 1 ? mlir_retype(r, kind, 0, x.at[0]) : mlir_binary(r, kind, x.at[0], x.at[1]);
  return widened ? convert(r, result, ELEM_BOOL, false) : result;
}

static void read_same(Reader *r) {
  refuse_flags(r);
  mlir_give(r, compute(r, (OpKind)r->detail));
}

static uint32_t predicate(Reader *r, uint32_t count) {
  uint64_t number = (uint64_t)mlir_numbers(r, "predicate", 1).at[0];
  if (number >= count)
    mlir_refuse(r, " with this predicate");
  return (uint32_t)number;
}

static void read_cmpi(Reader *r) {
  static const OpKind kinds[] = {
#define SAME_OP(kind, on_integers, on_floats)
#define SAME_COMPARE(kind, on_integers, on_floats) OP_##kind,
#include "harness/targets/mlir/arith.def"
  };
  mlir_give(r, compute(r, kinds[predicate(r, COUNT_OF(kinds))]));
}

static void read_cmpf(Reader *r) {
  enum { NEVER, OEQ, OGT, OGE, OLT, OLE, ONE, ORD, UEQ, UGT, UGE, ULT, ULE, UNE, UNO, ALWAYS, END };
  static const uint8_t opposites[END] = {[UEQ] = ONE, [UGT] = OLE, [UGE] = OLT,     [ULT] = OGE,
                                         [ULE] = OGT, [UNO] = ORD, [ALWAYS] = NEVER};
  static const OpKind kinds[END] = {
      [OEQ] = OP_EQ, [OGT] = OP_GT, [OGE] = OP_GE, [OLT] = OP_LT, [OLE] = OP_LE, [UNE] = OP_NE};
  refuse_flags(r);
  uint32_t wanted = predicate(r, END);
  bool negated = wanted >= UEQ && wanted != UNE;
  wanted = negated ? opposites[wanted] : wanted;
  ValueId result;
  if (wanted == NEVER || wanted == ONE || wanted == ORD) {
    ValueId less = compute(r, OP_LT), greater = compute(r, wanted == ORD ? OP_GE : OP_GT);
    result = mlir_binary(r, wanted == NEVER ? OP_AND : OP_OR, less, greater);
  } else {
    result = compute(r, kinds[wanted]);
  }
  mlir_give(r, negated ? negation(r, result) : result);
}

ValueId mlir_divide(Reader *r, ValueId x, ValueId y, Rounding rounding) {
  bool is_unsigned = rounding == ROUND_UP_UNSIGNED;
  ValueId quotient = mlir_binary(r, is_unsigned ? OP_UDIV : OP_DIV, x, y), zero = small(r, x, 0);
  ValueId rest = mlir_binary(r, is_unsigned ? OP_UREM : OP_REM, x, y);
  ValueId moves = mlir_binary(r, OP_NE, rest, zero);
  if (!is_unsigned) {
    ValueId signs = mlir_binary(r, OP_XOR, rest, y);
    moves = mlir_binary(r, OP_AND, moves,
                        mlir_binary(r, rounding == ROUND_DOWN ? OP_LT : OP_GE, signs, zero));
  }
  return mlir_binary(r, rounding == ROUND_DOWN ? OP_SUB : OP_ADD, quotient,
                     convert(r, moves, elem_of(r, x), true));
}

static void read_rounded_division(Reader *r) {
  IdVec x = mlir_operands(r, 0, 2);
  mlir_give(r, mlir_divide(r, x.at[0], x.at[1], (Rounding)r->detail));
}

static void read_extended_product(Reader *r) {
  IdVec x = mlir_operands(r, 0, 2);
  Elem elem = elem_of(r, x.at[0]);
  if (elem == ELEM_I64)
    mlir_refuse(r, " on 64 bits");
  ValueId left = convert(r, x.at[0], ELEM_I64, r->detail);
  ValueId product = mlir_binary(r, OP_MUL, left, convert(r, x.at[1], ELEM_I64, r->detail));
  ValueId low = convert(r, product, elem, false);
  ValueId high = mlir_binary(r, OP_USHR, product, mlir_number(r, elem_bits(elem)));
  mlir_give_all(r, (ValueId[]){low, convert(r, high, elem, false)}, 2);
}

static void read_select(Reader *r) {
  IdVec x = mlir_operands(r, 0, 3);
  if (mlir_result_type(r)->kind != TYPE_BUFFER) {
    mlir_give(r, mlir_select(r, x.at[0], x.at[1], x.at[2]));
    return;
  }
  OpId branch = mlir_open(r, OP_IF, IDS(x.at[0]), 2);
  for (uint32_t arm = 0; arm < 2; arm++) {
    mlir_enter(r, branch, arm, NO_IDS);
    mlir_leave(r, branch, IDS(x.at[1 + arm]));
  }
  mlir_give(r, mlir_add_results(r, branch, IDS(x.at[1])).at[0]);
}

static void read_constant(Reader *r) {
  MlirType *type = mlir_result_type(r);
  if (type->kind == TYPE_BUFFER)
    mlir_refuse(r, " of a memref");
  mlir_give(r, mlir_literal(r, mlir_required(r, "value"), type->id));
}

static void read_undefined(Reader *r) {
  mlir_give(r, mlir_garbage(r, mlir_result_type(r)->id));
}

bool mlir_is_elementwise(const MlirOp *op) {
  bool on_scalars = op->results.count && op->results.at[0]->type->kind == TYPE_SCALAR;
  return on_scalars &&
         (mlir_starts_with(op->name.chars, "arith.") || mlir_starts_with(op->name.chars, "math."));
}

enum { SIGNED, UNSIGNED };

const KnownOp mlir_arith_ops[] = {
#define SAME_OP(kind, on_integers, on_floats)                                                      \
  {on_integers, read_same, OP_##kind}, {on_floats, read_same, OP_##kind},
#define SAME_COMPARE(kind, on_integers, on_floats)
#include "harness/targets/mlir/arith.def"
    {"arith.constant", read_constant, 0},
    {"arith.cmpi", read_cmpi, 0},
    {"arith.cmpf", read_cmpf, 0},
    {"arith.select", read_select, 0},
    {"arith.extsi", read_convert, SIGNED},
    {"arith.extui", read_convert, UNSIGNED},
    {"arith.trunci", read_convert, SIGNED},
    {"arith.extf", read_convert, SIGNED},
    {"arith.truncf", read_convert, SIGNED},
    {"arith.sitofp", read_convert, SIGNED},
    {"arith.uitofp", read_convert, UNSIGNED},
    {"arith.fptosi", read_convert, SIGNED},
    {"arith.fptoui", read_convert, UNSIGNED},
    {"arith.index_cast", read_convert, SIGNED},
    {"arith.index_castui", read_convert, UNSIGNED},
    {"arith.floordivsi", read_rounded_division, ROUND_DOWN},
    {"arith.ceildivsi", read_rounded_division, ROUND_UP},
    {"arith.ceildivui", read_rounded_division, ROUND_UP_UNSIGNED},
    {"arith.mulsi_extended", read_extended_product, SIGNED},
    {"arith.mului_extended", read_extended_product, UNSIGNED},
    {"index.constant", read_constant, 0},
    {"index.add", read_same, OP_ADD},
    {"index.sub", read_same, OP_SUB},
    {"index.mul", read_same, OP_MUL},
    {"index.casts", read_convert, SIGNED},
    {"index.castu", read_convert, UNSIGNED},
    {"ub.poison", read_undefined, 0},
    {"tensor.empty", read_undefined, 0},
    {0},
};
