// Ops on whole arrays.
#include "harness/targets/torch/emit.h"

// The result of an op, from a view of its operand.
static Term finish_view(Emitter *e, Term view, const Type *type) {
  return torch_finish(e, type->kind == TYPE_BUFFER ? torch_clone(e, view) : view, type);
}

static Term shaped(Emitter *e, Term flat, const Shape *shape) {
  return shape->rank == 1 ? flat : torch_method(e, "view", flat, torch_dims(e, shape), "");
}

static Term constant(Emitter *e, const Op *op, const Type *type) {
  const uint64_t *cells = const_cells(op);
  if (type->kind == TYPE_SCALAR && type->elem == ELEM_I64 && torch_size(e, *cells))
    return torch_size(e, *cells);
  if (memcmp(cells, cells + 1, (type->cell_count - 1) * sizeof *cells) == 0) {
    Term number = torch_number(e, type->elem, *cells);
    return type->kind == TYPE_SCALAR ? number : torch_full(e, &type->shape, number, type->elem);
  }
  Term list = torch_numbers(e, type->elem, cells, type->cell_count);
  return shaped(e,
                torch_emit(e, TENSOR, "aten::tensor($0, $1, #None, #False)",
                           "torch.tensor($0, dtype=$1)", TERMS(list, torch_dtype(e, type->elem))),
                &type->shape);
}

static Term reduce(Emitter *e, const Op *op, Term array, const Type *type) {
  OpKind combine = op->attrs.combine;
  uint32_t axis = (uint32_t)op->attrs.axis;
  Term axes = torch_ints(e, &axis, 1), dim = torch_axis(e, axis, type->shape.rank);
  // Without a dtype, the sums and products of integers are int64.
  if (combine == OP_ADD && e->styles & STYLE_LIBRARY) {
    Term sums = torch_emit(e, TENSOR, "aten::cumsum($0, $1, $2)", "$0.cumsum($1, dtype=$2)",
                           TERMS(array, dim, torch_dtype(e, type->elem)));
    return torch_clone(e, torch_select(e, sums, dim, torch_int(e, -1)));
  }
  if (combine == OP_ADD || combine == OP_MUL)
    return torch_emit(e, TENSOR, "aten::$0($1, $2, #False, $3)", "$1.$0($2, dtype=$3)",
                      TERMS(combine == OP_ADD ? "sum" : "prod", array,
                            combine == OP_ADD ? axes : dim, torch_dtype(e, type->elem)));
  if (combine == OP_MIN || combine == OP_MAX)
    return torch_method(e, combine == OP_MIN ? "amin" : "amax", array, axes, ", #False");
  if (type->elem == ELEM_BOOL && combine != OP_XOR)
    return torch_method(e, combine == OP_AND ? "all" : "any", array, dim, ", #False");
  Term total = torch_clone(e, torch_select(e, array, dim, torch_int(e, 0)));
  for (uint32_t i = 1; i < type->shape.dims[axis] && !e->too_large; i++)
    total = torch_method(e, torch_method_name(combine), total,
                         torch_select(e, array, dim, torch_int(e, i)), "");
  return total;
}

// The axis of size 1 that `larger` has and `smaller` lacks, or -1.
static int added_axis(const Shape *larger, const Shape *smaller) {
  for (uint32_t axis = 0; axis < larger->rank; axis++) {
    Shape rest = shape_without_axis(larger, axis);
    if (larger->dims[axis] == 1 && shapes_equal(&rest, smaller))
      return (int)axis;
  }
  return -1;
}

static Term reshape(Emitter *e, const char *name, Term array, const Shape *from, const Shape *to) {
  if (to->rank == 1 && e->styles & STYLE_LIBRARY)
    return torch_emit(e, TENSOR, "aten::flatten($0, #0, $1)", "$0.flatten()",
                      TERMS(array, torch_int(e, -1)));
  if (added_axis(to, from) >= 0)
    return torch_method(e, "unsqueeze", array, torch_int(e, added_axis(to, from)), "");
  if (added_axis(from, to) >= 0)
    return torch_method(e, "squeeze", array, torch_int(e, added_axis(from, to)), "");
  return torch_method(e, name, array, torch_dims(e, to), "");
}

static Term transpose(Emitter *e, Term array, const uint8_t *perm, uint32_t rank) {
  uint32_t axes[MAX_RANK], moved[MAX_RANK], moved_count = 0;
  for (uint32_t axis = 0; axis < rank; axis++) {
    axes[axis] = perm[axis];
    if (perm[axis] != axis)
      moved[moved_count++] = axis;
  }
  if (moved_count != 2)
    return torch_method(e, "permute", array, torch_ints(e, axes, rank), "");
  if (rank == 2)
    return torch_method(e, "t", array, NULL, "");
  Term first = torch_int(e, moved[0]);
  return torch_method(e, "transpose", array, torch_pair(e, first, torch_int(e, moved[1])), "");
}

static Term join(Emitter *e, const char *name, Term list, Term axis) {
  return torch_emit(e, TENSOR, "aten::$0($1, $2)", "torch.$0($1, $2)", TERMS(name, list, axis));
}

static Term operand_list(Emitter *e, const Op *op) {
  Term *items = ARENA_ARRAY(e->arena, Term, op->operand_count);
  for (uint32_t i = 0; i < op->operand_count; i++)
    items[i] = torch_as_tensor(e, op->operands[i]);
  return torch_list(e, "Tensor[]", (Terms){items, op->operand_count});
}

Term torch_math(Emitter *e, const Op *op) {
  if (op->kind == OP_INPLACE) {
    torch_in_place(e, op);
    return NULL;
  }
  if (!op->result_count)
    return torch_access(e, op);
  const Type *to = value_type(e->m, op->results[0]);
  if (op->kind == OP_CONST)
    return constant(e, op, to);
  if (op_table[op->kind].family == FAMILY_ELEMENTWISE)
    return torch_elementwise(e, op);
  const ValueId *operands = op->operands;
  const Type *from = value_type(e->m, operands[0]);
  Term x = e->terms[operands[0]];
  switch (op->kind) {
  case OP_MATMUL:
    return torch_finish(e,
                        torch_method(e, e->styles & STYLE_OPERATORS ? "matmul" : "mm", x,
                                     e->terms[operands[1]], ""),
                        to);
  case OP_REDUCE:
    return torch_finish(e, reduce(e, op, x, from), to);
  case OP_RESHAPE:
    return finish_view(e, reshape(e, "reshape", x, &from->shape, &to->shape), to);
  case OP_TRANSPOSE:
    return finish_view(e, transpose(e, x, op->attrs.perm, to->shape.rank), to);
  case OP_BROADCAST:
    x = torch_as_tensor(e, operands[0]);
    return finish_view(e, torch_method(e, "expand", x, torch_dims(e, &to->shape), ", #False"), to);
  case OP_CONCAT:
    return torch_finish(
        e, join(e, "cat", operand_list(e, op), torch_axis(e, op->attrs.axis, to->shape.rank)), to);
  case OP_CONCAT_LIST:
    return torch_finish(e, join(e, "cat", x, torch_axis(e, op->attrs.axis, to->shape.rank)), to);
  case OP_FROM_ELEMENTS:
    return shaped(e, join(e, "stack", operand_list(e, op), torch_int(e, 0)), &to->shape);
  case OP_ALLOC:
    return torch_is_number(e, operands[0])
               ? torch_full(e, &to->shape, x, to->elem)
               : torch_method(e, "repeat", x, torch_dims(e, &to->shape), "");
  case OP_VIEW_TRANSPOSE:
    return transpose(e, x, op->attrs.perm, to->shape.rank);
  case OP_VIEW_RESHAPE: // `reshape` alone would also view some buffers that are not contiguous
    return reshape(e, "view", torch_method(e, "contiguous", x, NULL, ", #0"), &from->shape,
                   &to->shape);
  case OP_COPY:
  case OP_TO_TENSOR:
  case OP_TO_BUFFER:
    return torch_finish(e, torch_clone(e, x), to);
  default:
    return torch_access(e, op);
  }
}
