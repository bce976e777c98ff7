// The arith, math, index and ub dialects. Result types come from the operands, so that the body of
// a linalg op can be read with whole arrays for its scalars.
#include "harness/targets/mlir/reader.h"

static Elem elem_of(const Reader *r, ValueId x) {
  return value_type(r->m, x)->elem;
}

static ValueId small(Reader *r, ValueId like, int32_t number) {
  return build_const(&r->b, elem_of(r, like), cell_from_small(elem_of(r, like), number));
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

// We have no arithmetic on bool, so i1 is computed in i8. `y` is 0 for a unary op.
static ValueId compute(Reader *r, OpKind kind, ValueId x, ValueId y) {
  if (elem_of(r, x) == ELEM_BOOL && !elem_in(ELEM_BOOL, op_table[kind].elems)) {
    x = convert(r, x, ELEM_I8, is_unsigned_kind(kind));
    y = y ? convert(r, y, ELEM_I8, is_unsigned_kind(kind)) : 0;
    return convert(r, compute(r, kind, x, y), ELEM_BOOL, false);
  }
  return y ? mlir_binary(r, kind, x, y) : mlir_retype(r, kind, 0, x);
}

static ValueId compute_on_operands(Reader *r, OpKind kind) {
  ValueId x = mlir_operand(r, 0);
  return compute(r, kind, x, op_table[kind].rule == RULE_UNARY ? 0 : mlir_operand(r, 1));
}

static ValueId make_step(void *reader, OpKind kind, ValueId x, ValueId y, Elem elem,
                         int32_t number) {
  Reader *r = reader;
  if (kind == OP_CONST)
    return build_const(&r->b, elem, cell_from_small(elem, number));
  return op_table[kind].rule == RULE_CONVERT ? convert(r, x, elem, kind == OP_UCONVERT)
                                             : compute(r, kind, x, y);
}

ValueId mlir_formula(Reader *r, FormulaId id, ValueId x, ValueId y) {
  Elem elem = elem_of(r, x);
  if (elem != ELEM_BOOL && !elem_in(elem, formulas[id].elems))
    mlir_refuse(r, " on this type");
  return formula_make(id, elem, x, y, make_step, r);
}

static ValueId formula_on_operands(Reader *r, FormulaId id) {
  IdVec x = mlir_operands(r, 0, 2);
  return mlir_formula(r, id, x.at[0], x.at[1]);
}

static void read_same(Reader *r) {
  refuse_flags(r);
  mlir_give(r, compute_on_operands(r, (OpKind)r->detail));
}

static void read_formula(Reader *r) {
  mlir_give(r, formula_on_operands(r, (FormulaId)r->detail));
}

static void read_pair(Reader *r) {
  ValueId first = compute_on_operands(r, formulas[r->detail].plain_op);
  mlir_give_all(r, (ValueId[]){first, formula_on_operands(r, (FormulaId)r->detail)}, 2);
}

static uint32_t predicate(Reader *r, uint32_t count) {
  uint64_t number = (uint64_t)mlir_numbers(r, "predicate", 1).at[0];
  if (number >= count)
    mlir_refuse(r, " with this predicate");
  return (uint32_t)number;
}

static const struct {
  OpKind kind;
  const char *predicate;
} comparisons[] = {
#define SAME_COMPARE(kind, on_integers, on_floats) {OP_##kind, on_integers},
#include "harness/targets/mlir/arith.def"
};

static void read_cmpi(Reader *r) {
  mlir_give(r, compute_on_operands(r, comparisons[predicate(r, COUNT_OF(comparisons))].kind));
}

static void read_index_cmp(Reader *r) {
  Word text = mlir_required(r, "pred");
  size_t i = 0;
  while (!mlir_word_contains(text, arena_printf(r->arena, " %s>", comparisons[i].predicate)))
    if (++i == COUNT_OF(comparisons))
      mlir_refuse(r, " with this predicate");
  mlir_give(r, compute_on_operands(r, comparisons[i].kind));
}

static void read_cmpf(Reader *r) {
  enum { NEVER, OEQ, OGT, OGE, OLT, OLE, ONE, ORD, UEQ, UGT, UGE, ULT, ULE, UNE, UNO, ALWAYS, END };
  static const OpKind kinds[END] = {
      [OEQ] = OP_EQ, [OGT] = OP_GT, [OGE] = OP_GE, [OLT] = OP_LT, [OLE] = OP_LE, [UNE] = OP_NE};
  static const FormulaId tests[END] = {
      [ONE] = FORMULA_APART,  [ORD] = FORMULA_ORDERED,    [UEQ] = FORMULA_NOT_APART,
      [UGT] = FORMULA_NOT_LE, [UGE] = FORMULA_NOT_LT,     [ULT] = FORMULA_NOT_GE,
      [ULE] = FORMULA_NOT_GT, [UNO] = FORMULA_NOT_ORDERED};
  refuse_flags(r);
  uint32_t wanted = predicate(r, END);
  if (wanted == NEVER || wanted == ALWAYS)
    mlir_give(r, build_const(&r->b, mlir_result_type(r)->id, wanted == ALWAYS));
  else
    mlir_give(r, kinds[wanted] ? compute_on_operands(r, kinds[wanted])
                               : formula_on_operands(r, tests[wanted]));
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
#define SAME_FORMULA(formula, name) {name, read_formula, FORMULA_##formula},
#define SAME_PAIR(formula, name) {name, read_pair, FORMULA_##formula},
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
    {"index.constant", read_constant, 0},
    {"index.add", read_same, OP_ADD},
    {"index.sub", read_same, OP_SUB},
    {"index.mul", read_same, OP_MUL},
    {"index.divs", read_same, OP_DIV},
    {"index.divu", read_same, OP_UDIV},
    {"index.rems", read_same, OP_REM},
    {"index.remu", read_same, OP_UREM},
    {"index.mins", read_same, OP_MIN},
    {"index.minu", read_same, OP_UMIN},
    {"index.maxs", read_same, OP_MAX},
    {"index.maxu", read_same, OP_UMAX},
    {"index.and", read_same, OP_AND},
    {"index.or", read_same, OP_OR},
    {"index.xor", read_same, OP_XOR},
    {"index.shl", read_same, OP_SHL},
    {"index.shrs", read_same, OP_SHR},
    {"index.shru", read_same, OP_USHR},
    {"index.floordivs", read_formula, FORMULA_FLOOR_DIV},
    {"index.ceildivs", read_formula, FORMULA_CEIL_DIV},
    {"index.ceildivu", read_formula, FORMULA_CEIL_UDIV},
    {"index.cmp", read_index_cmp, 0},
    {"index.bool.constant", read_constant, 0},
    {"index.casts", read_convert, SIGNED},
    {"index.castu", read_convert, UNSIGNED},
    {"ub.poison", read_undefined, 0},
    {"tensor.empty", read_undefined, 0},
    {0},
};
