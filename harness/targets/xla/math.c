// The ops on scalars and tensors. StableHLO's corners are ours, so nothing here is guarded.
#include "harness/targets/mlir_text.h"
#include "harness/targets/xla/emit.h"

#include <math.h>

typedef struct HloSpelling {
  const char *head;
  bool is_unsigned; // it works on the unsigned type of the same width
} HloSpelling;

static const HloSpelling spellings[OP_KIND_COUNT] = {
    [OP_ADD] = {"add", false},
    [OP_SUB] = {"subtract", false},
    [OP_MUL] = {"multiply", false},
    [OP_DIV] = {"divide", false},
    [OP_REM] = {"remainder", false},
    [OP_MIN] = {"minimum", false},
    [OP_MAX] = {"maximum", false},
    [OP_UDIV] = {"divide", true},
    [OP_UREM] = {"remainder", true},
    [OP_UMIN] = {"minimum", true},
    [OP_UMAX] = {"maximum", true},
    [OP_AND] = {"and", false},
    [OP_OR] = {"or", false},
    [OP_XOR] = {"xor", false},
    [OP_SHL] = {"shift_left", false},
    [OP_SHR] = {"shift_right_arithmetic", false},
    [OP_USHR] = {"shift_right_logical", false},
    [OP_NEG] = {"negate", false},
    [OP_ABS] = {"abs", false},
    [OP_NOT] = {"not", false},
    [OP_SQRT] = {"sqrt", false},
    [OP_EQ] = {"compare EQ,", false},
    [OP_NE] = {"compare NE,", false},
    [OP_LT] = {"compare LT,", false},
    [OP_LE] = {"compare LE,", false},
    [OP_GT] = {"compare GT,", false},
    [OP_GE] = {"compare GE,", false},
    [OP_ULT] = {"compare LT,", true},
    [OP_ULE] = {"compare LE,", true},
    [OP_UGT] = {"compare GT,", true},
    [OP_UGE] = {"compare GE,", true},
    [OP_SELECT] = {"select", false},
    [OP_CONVERT] = {"convert", false},
    [OP_UCONVERT] = {"convert", true},
};

static const char *list(HloEmitter *e, const char *key, const uint32_t *numbers, uint32_t count) {
  return arena_printf(e->arena, "%s = [%s]", key, hlo_numbers(e, numbers, count));
}

static HloValue broadcast(HloEmitter *e, ValueId value, const Shape *shape) {
  const Type *type = value_type(e->m, value);
  uint32_t axes[MAX_RANK] = {0};
  for (uint32_t axis = 0; axis < type->shape.rank; axis++)
    axes[axis] = shape->rank - type->shape.rank + axis;
  return hlo_op(e, hlo_array_type(e, shape, type->elem, false), "broadcast_in_dim",
                list(e, ", dims", axes, type->shape.rank), &e->values[value], 1);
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
  return shapes_equal(&value_type(e->m, value)->shape, shape) ? e->values[value]
                                                              : broadcast(e, value, shape);
}

static HloValue elementwise(HloEmitter *e, const Op *op, const Type *result) {
  const HloSpelling *spelling = &spellings[op->kind];
  const Shape *shape = &result->shape;
  HloValue x[3];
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
    if (spelling->is_unsigned)
      x[i] = hlo_retype(e, "convert", x[i], hlo_array_type(e, shape, type->elem, true));
  }
  HloValue computed = hlo_op(e, hlo_array_type(e, shape, result->elem, spelling->is_unsigned),
                             spelling->head, "", x, op->operand_count);
  return hlo_retype(e, "convert", computed, hlo_array_type(e, shape, result->elem, false));
}

static uint64_t neutral(OpKind combine, Elem elem) {
  if (elem_is_float(elem) && (combine == OP_MIN || combine == OP_MAX))
    return cell_from_double(elem, combine == OP_MIN ? INFINITY : -INFINITY);
  int64_t least = (int64_t)(UINT64_MAX << (elem_bits(elem) - 1));
  if (combine == OP_MIN || combine == OP_MAX)
    return (uint64_t)(combine == OP_MIN ? ~least : least);
  if (combine == OP_AND || combine == OP_UMIN)
    return cell_from_int(elem, -1);
  return cell_from_small(elem, combine == OP_MUL);
}

static HloValue reduce(HloEmitter *e, const Op *op, const Type *from, const Type *to) {
  const HloSpelling *spelling = &spellings[op->attrs.combine];
  bool is_unsigned = spelling->is_unsigned;
  HloValue x = hlo_retype(e, "convert", e->values[op->operands[0]],
                          hlo_array_type(e, &from->shape, from->elem, is_unsigned));
  HloValue start =
      hlo_retype(e, "convert", hlo_scalar(e, to->elem, neutral(op->attrs.combine, to->elem)),
                 hlo_array_type(e, &(Shape){0}, to->elem, is_unsigned));
  const char *type = hlo_array_type(e, &to->shape, to->elem, is_unsigned);
  HloValue result;
  if (e->styles & HLO_WINDOW_OPS) {
    Shape window = {from->shape.rank, {1, 1, 1, 1}}, rest = from->shape;
    window.dims[op->attrs.axis] = rest.dims[op->attrs.axis];
    rest.dims[op->attrs.axis] = 1;
    result = hlo_generic(e, hlo_array_type(e, &rest, to->elem, is_unsigned), "reduce_window",
                         arena_printf(e->arena, "window_dimensions = array<i64: %s>",
                                      hlo_numbers(e, window.dims, window.rank)),
                         spelling->head, start.type, HLO_VALUES(x, start));
    result = hlo_retype(e, "reshape", result, type);
  } else {
    result = hlo_fresh(e, type);
    text_printf(hlo_line(e),
                "%s = stablehlo.reduce(%s init: %s) applies stablehlo.%s across dimensions = [%u]"
                " : (%s, %s) -> %s\n",
                result.name, x.name, start.name, spelling->head, (uint32_t)op->attrs.axis, x.type,
                start.type, type);
  }
  return hlo_retype(e, "convert", result, hlo_array_type(e, &to->shape, to->elem, false));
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
  if (op_table[op->kind].family == FAMILY_ELEMENTWISE)
    return elementwise(e, op, to);
  const Type *from = value_type(e->m, op->operands[0]);
  uint32_t count = op->operand_count, rank = from->shape.rank, axes[MAX_RANK] = {0};
  HloValue *x = ARENA_ARRAY(e->arena, HloValue, count);
  for (uint32_t i = 0; i < count; i++)
    x[i] = e->values[op->operands[i]];
  switch (op->kind) {
  case OP_MATMUL:
    if (e->styles & HLO_WINDOW_OPS)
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
    return broadcast(e, op->operands[0], &to->shape);
  case OP_CONCAT:
  case OP_FROM_ELEMENTS:
    return hlo_concat(e, op, x);
  case OP_EXTRACT:
  case OP_EXTRACT_SLICE:
    return hlo_extract(e, op, x);
  case OP_INSERT:
  case OP_INSERT_SLICE:
    return hlo_insert(e, op, x);
  default: // a copy
    return e->styles & HLO_BARRIERS ? barrier(e, x[0]) : x[0];
  }
}
