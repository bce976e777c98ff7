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

static const char *tensor_type(HloEmitter *e, const Shape *shape, Elem elem, bool is_unsigned) {
  const char *name = mlir_text_elem(elem);
  return hlo_tensor_type(
      e, shape, is_unsigned && elem_is_int(elem) ? arena_printf(e->arena, "u%s", name) : name);
}

static const char *list(HloEmitter *e, const char *key, const uint32_t *numbers, uint32_t count) {
  Text text = {.arena = e->arena};
  for (uint32_t i = 0; i < count; i++)
    text_printf(&text, "%s%u", i ? ", " : "", numbers[i]);
  return arena_printf(e->arena, "%s = [%s]", key, text_string(&text));
}

// A reshape, or a conversion, unless there is nothing to do.
static HloValue retype(HloEmitter *e, const char *head, HloValue x, const char *type) {
  return strcmp(x.type, type) == 0 ? x : hlo_op(e, type, head, "", &x, 1);
}

static HloValue broadcast(HloEmitter *e, ValueId value, const Shape *shape) {
  const Type *type = value_type(e->m, value);
  uint32_t axes[MAX_RANK] = {0};
  for (uint32_t axis = 0; axis < type->shape.rank; axis++)
    axes[axis] = shape->rank - type->shape.rank + axis;
  return hlo_op(e, tensor_type(e, shape, type->elem, false), "broadcast_in_dim",
                list(e, ", dims", axes, type->shape.rank), &e->values[value], 1);
}

static HloValue elementwise(HloEmitter *e, const Op *op, const Type *result) {
  const HloSpelling *spelling = &spellings[op->kind];
  const Shape *shape = &result->shape;
  HloValue x[3];
  for (uint32_t i = 0; i < op->operand_count; i++) {
    const Type *type = value_type(e->m, op->operands[i]);
    // A select takes one condition for all the elements as it is.
    bool fits =
        shapes_equal(&type->shape, shape) || (op->kind == OP_SELECT && !i && !type->shape.rank);
    x[i] = fits ? e->values[op->operands[i]] : broadcast(e, op->operands[i], shape);
    if (spelling->is_unsigned)
      x[i] = retype(e, "convert", x[i], tensor_type(e, shape, type->elem, true));
  }
  HloValue computed = hlo_op(e, tensor_type(e, shape, result->elem, spelling->is_unsigned),
                             spelling->head, "", x, op->operand_count);
  return retype(e, "convert", computed, tensor_type(e, shape, result->elem, false));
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
  HloValue x = retype(e, "convert", e->values[op->operands[0]],
                      tensor_type(e, &from->shape, from->elem, is_unsigned));
  HloValue start =
      retype(e, "convert", hlo_scalar(e, to->elem, neutral(op->attrs.combine, to->elem)),
             tensor_type(e, &(Shape){0}, to->elem, is_unsigned));
  HloValue result = hlo_fresh(e, tensor_type(e, &to->shape, to->elem, is_unsigned));
  text_printf(hlo_line(e),
              "%s = stablehlo.reduce(%s init: %s) applies stablehlo.%s across dimensions = [%u]"
              " : (%s, %s) -> %s\n",
              result.name, x.name, start.name, spelling->head, (uint32_t)op->attrs.axis, x.type,
              start.type, result.type);
  return retype(e, "convert", result, tensor_type(e, &to->shape, to->elem, false));
}

static HloValue constant(HloEmitter *e, const Op *op, const Type *type, const char *type_name) {
  HloValue result = hlo_fresh(e, type_name);
  text_printf(hlo_line(e), "%s = stablehlo.constant ", result.name);
  mlir_text_dense(e->out, type->elem, &type->shape, const_cells(op));
  text_printf(e->out, " : %s\n", type_name);
  return result;
}

static HloValue concatenate(HloEmitter *e, const char *type, const HloValue *parts, uint32_t count,
                            uint64_t axis) {
  return hlo_op(e, type, "concatenate", arena_printf(e->arena, ", dim = %u", (uint32_t)axis), parts,
                count);
}

// The shape of one element of an array.
static Shape single(uint32_t rank) {
  Shape shape = {.rank = rank};
  for (uint32_t axis = 0; axis < rank; axis++)
    shape.dims[axis] = 1;
  return shape;
}

static HloValue reshape(HloEmitter *e, HloValue x, Shape shape, Elem elem) {
  return retype(e, "reshape", x, tensor_type(e, &shape, elem, false));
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
    return concatenate(e, type, x, count, op->attrs.axis);
  case OP_FROM_ELEMENTS:
    for (uint32_t i = 0; i < count; i++)
      x[i] = reshape(e, x[i], single(1), to->elem);
    return reshape(
        e, concatenate(e, tensor_type(e, &(Shape){1, {count}}, to->elem, false), x, count, 0),
        to->shape, to->elem);
  case OP_EXTRACT:
  case OP_EXTRACT_SLICE: {
    Shape block = op->kind == OP_EXTRACT ? single(rank) : to->shape;
    HloValue slice = hlo_op(e, tensor_type(e, &block, to->elem, false), "dynamic_slice",
                            list(e, ", sizes", block.dims, rank), x, count);
    return reshape(e, slice, to->shape, to->elem);
  }
  case OP_INSERT:
    x[1] = reshape(e, x[1], single(rank), to->elem);
    return hlo_op(e, type, "dynamic_update_slice", "", x, count);
  case OP_INSERT_SLICE:
    return hlo_op(e, type, "dynamic_update_slice", "", x, count);
  default: // a copy
    return x[0];
  }
}
