// The ops on scalars and tensors. Where StableHLO leaves a corner open the oracle gives poison, so
// nothing here is guarded.
#include "harness/targets/mlir_text.h"
#include "harness/targets/xla/emit.h"
#include "oracle/arithmetic.h"

const HloSpelling hlo_spellings[OP_KIND_COUNT] = {
    [OP_ADD] = {.head = "add"},
    [OP_SUB] = {.head = "subtract"},
    [OP_MUL] = {.head = "multiply"},
    [OP_DIV] = {.head = "divide"},
    [OP_REM] = {.head = "remainder"},
    [OP_MIN] = {.head = "minimum"},
    [OP_MAX] = {.head = "maximum"},
    [OP_UDIV] = {"divide", .is_unsigned = true},
    [OP_UREM] = {"remainder", .is_unsigned = true},
    [OP_UMIN] = {"minimum", .is_unsigned = true},
    [OP_UMAX] = {"maximum", .is_unsigned = true},
    [OP_AND] = {.head = "and"},
    [OP_OR] = {.head = "or"},
    [OP_XOR] = {.head = "xor"},
    [OP_SHL] = {.head = "shift_left"},
    [OP_SHR] = {.head = "shift_right_arithmetic"},
    [OP_USHR] = {.head = "shift_right_logical"},
    [OP_NEG] = {.head = "negate"},
    [OP_ABS] = {.head = "abs"},
    [OP_NOT] = {.head = "not"},
    [OP_SQRT] = {.head = "sqrt"},
    [OP_EQ] = {.head = "compare EQ,"},
    [OP_NE] = {.head = "compare NE,"},
    [OP_LT] = {.head = "compare LT,"},
    [OP_LE] = {.head = "compare LE,"},
    [OP_GT] = {.head = "compare GT,"},
    [OP_GE] = {.head = "compare GE,"},
    [OP_ULT] = {"compare LT,", .is_unsigned = true},
    [OP_ULE] = {"compare LE,", .is_unsigned = true},
    [OP_UGT] = {"compare GT,", .is_unsigned = true},
    [OP_UGE] = {"compare GE,", .is_unsigned = true},
    [OP_SELECT] = {.head = "select"},
    [OP_CONVERT] = {.head = "convert"},
    [OP_UCONVERT] = {"convert", .is_unsigned = true},
    [OP_BITCAST] = {.head = "bitcast_convert"},
    [OP_POW] = {.head = "power"},
    [OP_RSQRT] = {.head = "rsqrt"},
    [OP_EXP] = {.head = "exponential"},
    [OP_EXPM1] = {.head = "exponential_minus_one"},
    [OP_LOG] = {.head = "log"},
    [OP_LOG1P] = {.head = "log_plus_one"},
    [OP_CBRT] = {.head = "cbrt"},
    [OP_SIN] = {.head = "sine"},
    [OP_COS] = {.head = "cosine"},
    [OP_TAN] = {.head = "tan"},
    [OP_TANH] = {.head = "tanh"},
    [OP_ATAN2] = {.head = "atan2"},
    [OP_FLOOR] = {.head = "floor"},
    [OP_CEIL] = {.head = "ceil"},
    [OP_ROUND] = {.head = "round_nearest_afz"},
    [OP_ROUND_EVEN] = {.head = "round_nearest_even"},
    [OP_POPCOUNT] = {.head = "popcnt"},
    [OP_CLZ] = {.head = "count_leading_zeros"},
    [OP_SIGMOID] = {.head = "logistic"},
    [OP_ASIN] = {"asin", .is_chlo = true},
    [OP_ACOS] = {"acos", .is_chlo = true},
    [OP_ATAN] = {"atan", .is_chlo = true},
    [OP_SINH] = {"sinh", .is_chlo = true},
    [OP_COSH] = {"cosh", .is_chlo = true},
    [OP_ASINH] = {"asinh", .is_chlo = true},
    [OP_ACOSH] = {"acosh", .is_chlo = true},
    [OP_ATANH] = {"atanh", .is_chlo = true},
    [OP_ERF] = {"erf", .is_chlo = true},
    [OP_ERFC] = {"erfc", .is_chlo = true},
};

static const char *list(HloEmitter *e, const char *key, const uint32_t *numbers, uint32_t count) {
  return arena_printf(e->arena, "%s = [%s]", key, hlo_numbers(e, numbers, count));
}

static HloValue barrier(HloEmitter *e, HloValue x) {
  HloValue result = hlo_fresh(e, x.type);
  text_printf(hlo_line(e), "%s = stablehlo.optimization_barrier %s : %s\n", result.name, x.name,
              x.type);
  return result;
}

// A literal that leads to no corner stays in sight, since passes rewrite such divisions.
static bool has_doubtful_divisor(const HloEmitter *e, const Op *op) {
  if (op->kind != OP_DIV && op->kind != OP_REM && op->kind != OP_UDIV && op->kind != OP_UREM)
    return false;
  const Type *type = value_type(e->m, op->operands[1]);
  const Op *literal = value_op_if(e->m, op->operands[1], OP_CONST);
  bool doubtful = !literal;
  for (uint32_t i = 0; literal && i < type->cell_count; i++)
    doubtful |= !const_cells(literal)[i];
  return doubtful && elem_is_int(type->elem);
}

// An operand in the shape of the result.
static HloValue stretched(HloEmitter *e, ValueId value, const Shape *shape) {
  const Type *type = value_type(e->m, value);
  return hlo_stretch(e, e->values[value], &type->shape, shape, type->elem);
}

HloValue hlo_with_sign(HloEmitter *e, HloValue x, const Shape *shape, Elem elem, bool is_unsigned) {
  return hlo_retype(e, "bitcast_convert", x, hlo_array_type(e, shape, elem, is_unsigned));
}

HloValue hlo_apply(HloEmitter *e, OpKind kind, const Shape *shape, Elem from, Elem to, HloValue *x,
                   uint32_t count) {
  const HloSpelling *spelling = &hlo_spellings[kind];
  const char *type = hlo_array_type(e, shape, to, spelling->is_unsigned);
  if (spelling->is_chlo) {
    HloValue result = hlo_fresh(e, type);
    text_printf(hlo_line(e), "%s = chlo.%s %s : %s -> %s\n", result.name, spelling->head, x->name,
                type, type);
    return result;
  }
  for (uint32_t i = 0; spelling->is_unsigned && i < count; i++)
    x[i] = hlo_with_sign(e, x[i], shape, from, true);
  return hlo_with_sign(e, hlo_op(e, type, spelling->head, "", x, count), shape, to, false);
}

static HloValue elementwise(HloEmitter *e, const Op *op, const Type *result) {
  const Shape *shape = &result->shape;
  HloValue x[3] = {0};
  const Op *raised = op->kind == OP_MIN ? value_op_if(e->m, op->operands[0], OP_MAX) : NULL;
  if (raised && e->styles & HLO_STATIC_OPS) {
    const ValueId operands[] = {raised->operands[1], raised->operands[0], op->operands[1]};
    for (uint32_t i = 0; i < COUNT_OF(operands); i++)
      x[i] = stretched(e, operands[i], shape);
    return hlo_op(e, x[0].type, "clamp", "", x, 3);
  }
  for (uint32_t i = 0; i < op->operand_count; i++) {
    const Type *type = value_type(e->m, op->operands[i]);
    // A select takes one condition for all the elements as it is.
    bool stays = op->kind == OP_SELECT && !i && !type->shape.rank;
    x[i] = stretched(e, op->operands[i], stays ? &type->shape : shape);
    if (i && e->styles & HLO_BARRIERS && has_doubtful_divisor(e, op))
      x[i] = barrier(e, x[i]);
  }
  return hlo_apply(e, op->kind, shape, value_type(e->m, op->operands[0])->elem, result->elem, x,
                   op->operand_count);
}

static HloValue reduce(HloEmitter *e, const Op *op, const Type *from, const Type *to) {
  uint32_t axis = (uint32_t)op->attrs.axis;
  if (e->styles & HLO_WINDOW_OPS && from->cell_count) {
    Window window = window_default();
    Shape rest = from->shape;
    window.size[axis] = (int32_t)rest.dims[axis];
    rest.dims[axis] = 1;
    return hlo_reshape(e, hlo_fold_windows(e, op, &window, &rest), to->shape, to->elem);
  }
  const HloSpelling *spelling = &hlo_spellings[op->attrs.combine];
  bool is_unsigned = spelling->is_unsigned;
  HloValue x = hlo_with_sign(e, e->values[op->operands[0]], &from->shape, to->elem, is_unsigned);
  HloValue start = hlo_scalar(e, to->elem, oracle_neutral(op->attrs.combine, to->elem));
  start = hlo_with_sign(e, start, &(Shape){0}, to->elem, is_unsigned);
  HloValue result = hlo_fresh(e, hlo_array_type(e, &to->shape, to->elem, is_unsigned));
  text_printf(hlo_line(e),
              "%s = stablehlo.reduce(%s init: %s) applies stablehlo.%s across dimensions = [%u]"
              " : (%s, %s) -> %s\n",
              result.name, x.name, start.name, spelling->head, axis, x.type, start.type,
              result.type);
  return hlo_with_sign(e, result, &to->shape, to->elem, false);
}

static HloValue constant(HloEmitter *e, const Op *op, const Type *type, const char *type_name) {
  HloValue result = hlo_fresh(e, type_name);
  text_printf(hlo_line(e), "%s = stablehlo.constant ", result.name);
  mlir_text_dense(e->out, type->elem, &type->shape, const_cells(op));
  text_printf(e->out, " : %s\n", type_name);
  return result;
}

// The rows are a batch, and the left side's columns are the features.
static HloValue convolve(HloEmitter *e, const char *type, const HloValue *x) {
  return hlo_generic(e, type, "convolution",
                     "dimension_numbers = #stablehlo.conv<[b, f]x[i, o]->[b, f]>, "
                     "batch_group_count = 1 : i64, feature_group_count = 1 : i64",
                     NULL, NULL, x, 2);
}

HloValue hlo_math(HloEmitter *e, const Op *op) {
  const Type *to = value_type(e->m, op->results[0]);
  const char *type = hlo_type(e, value_type_id(e->m, op->results[0]));
  if (op->kind == OP_CONST)
    return constant(e, op, to, type);
  if (op->kind == OP_POISON || (op->kind == OP_FROM_ELEMENTS && !op->operand_count))
    return hlo_zeros(e, &to->shape, to->elem);
  if (hlo_spellings[op->kind].head)
    return elementwise(e, op, to);
  const Type *from = value_type(e->m, op->operands[0]);
  uint32_t count = op->operand_count, rank = from->shape.rank, axes[MAX_RANK] = {0};
  HloValue *x = ARENA_ARRAY(e->arena, HloValue, count);
  for (uint32_t i = 0; i < count; i++)
    x[i] = e->values[op->operands[i]];
  if (kind_is_composite(op->kind))
    return hlo_composite(e, op, x);
  switch (op->kind) {
  case OP_DIM:
    return hlo_scalar(e, to->elem, from->shape.dims[op->attrs.axis]);
  case OP_MATMUL:
    if (e->styles & HLO_WINDOW_OPS && from->cell_count && to->cell_count)
      return convolve(e, type, x);
    return hlo_op(e, type, "dot_general", ", contracting_dims = [1] x [0]", x, 2);
  case OP_REDUCE:
    return reduce(e, op, from, to);
  case OP_RESHAPE:
    return hlo_op(e, type, "reshape", "", x, 1);
  case OP_TRANSPOSE:
    for (uint32_t axis = 0; axis < rank; axis++)
      axes[axis] = op->attrs.perm[axis];
    return hlo_op(e, type, "transpose", list(e, ", dims", axes, rank), x, 1);
  case OP_BROADCAST:
    return stretched(e, op->operands[0], &to->shape);
  case OP_CONCAT:
  case OP_FROM_ELEMENTS:
    return hlo_concat(e, op, x);
  case OP_EXTRACT:
  case OP_EXTRACT_SLICE:
    return hlo_extract(e, op, x);
  case OP_INSERT:
  case OP_INSERT_SLICE:
    return hlo_insert(e, op, x);
  default: // a copy, cast or freeze
    return e->styles & HLO_BARRIERS ? barrier(e, x[0]) : x[0];
  }
}
