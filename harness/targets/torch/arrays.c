// Ops on whole arrays.
#include "harness/targets/torch/emit.h"

// The result of an op, from a view of its operand.
static Term finish_view(Emitter *e, Term view, const Type *type) {
  return torch_finish(e, type->kind == TYPE_BUFFER ? torch_clone(e, view) : view, type);
}

static Term shaped(Emitter *e, Term flat, const Shape *shape) {
  return shape->rank == 1 ? flat : torch_method(e, "view", flat, torch_dims(e, shape), "");
}

static Term join(Emitter *e, const char *name, Term list, Term axis) {
  return torch_function(e, name, TERM_LIST(list, axis));
}

// TorchScript's torch.tensor rounds a list to float32. That listed bug would hide all others in the
// programs that round, so only a constant that nothing computes with is left to show it.
static bool would_lose_digits(const Module *m, const Op *op, const Type *type) {
  bool is_computed_with = false;
  FOR_USES(use, m, op->results[0])
    is_computed_with |= ir_op(m, use_op(m, use))->kind != OP_RETURN;
  for (uint32_t i = 0; is_computed_with && type->elem == ELEM_F64 && i < type->cell_count; i++) {
    double number = cell_to_double(ELEM_F64, op->attrs.cells[i]);
    if (number != (float)number)
      return true;
  }
  return false;
}

static Term stacked(Emitter *e, const Type *type, const uint64_t *cells) {
  Term *items = ARENA_ARRAY(e->arena, Term, type->cell_count);
  for (uint32_t i = 0; i < type->cell_count; i++)
    items[i] = torch_full(e, &(Shape){0}, torch_number(e, type->elem, cells[i]), type->elem);
  return join(e, "stack", torch_list(e, "Tensor[]", (Terms){items, type->cell_count}),
              torch_int(e, 0));
}

static Term constant(Emitter *e, const Op *op, const Type *type) {
  if (!type->cell_count)
    return torch_full(e, &type->shape, torch_number(e, type->elem, 0), type->elem);
  const uint64_t *cells = const_cells(op);
  if (type->kind == TYPE_SCALAR && type->elem == ELEM_I64 && torch_size(e, *cells))
    return torch_size(e, *cells);
  if (memcmp(cells, cells + 1, (type->cell_count - 1) * sizeof *cells) == 0) {
    Term number = torch_number(e, type->elem, *cells);
    return type->kind == TYPE_SCALAR ? number : torch_full(e, &type->shape, number, type->elem);
  }
  if (e->dialect < DIALECT_PYTHON && would_lose_digits(e->m, op, type))
    return shaped(e, stacked(e, type, cells), &type->shape);
  Term list = torch_numbers(e, type->elem, cells, type->cell_count);
  return shaped(e,
                torch_emit(e, TENSOR, "aten::tensor($0, $1, #None, #False)",
                           "torch.tensor($0, dtype=$1)", TERMS(list, torch_dtype(e, type->elem))),
                &type->shape);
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

static Term reshape(Emitter *e, const char *name, Term array, const Op *op) {
  const Type *result = value_type(e->m, op->results[0]);
  const Shape *from = &value_type(e->m, op->operands[0])->shape, *to = &result->shape;
  if (to->rank == 1 && e->styles & STYLE_LIBRARY)
    return torch_emit(e, TENSOR, "aten::flatten($0, #0, $1)", "$0.flatten()",
                      TERMS(array, torch_int(e, -1)));
  if (result->dynamic_count)
    return torch_method(e, name, array, torch_result_dims(e, op), "");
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
  if (kind_is_composite(op->kind))
    return torch_finish(e, torch_composite(e, op), to);
  if (op->kind == OP_CONST || (op->kind == OP_FROM_ELEMENTS && !op->operand_count))
    return constant(e, op, to);
  if (op_table[op->kind].family == FAMILY_ELEMENTWISE)
    return torch_elementwise(e, op);
  const ValueId *operands = op->operands;
  Term x = e->terms[operands[0]];
  switch (op->kind) {
  case OP_MATMUL:
    return torch_finish(e,
                        torch_method(e, e->styles & STYLE_OPERATORS ? "matmul" : "mm", x,
                                     e->terms[operands[1]], ""),
                        to);
  case OP_REDUCE:
    return torch_finish(e, torch_reduce(e, op), to);
  case OP_DIM:
    return torch_length(e, operands[0], (uint32_t)op->attrs.axis);
  case OP_CAST:
    return x;
  case OP_RESHAPE:
    return finish_view(e, reshape(e, "reshape", x, op), to);
  case OP_TRANSPOSE:
    return finish_view(e, transpose(e, x, op->attrs.perm, to->shape.rank), to);
  case OP_BROADCAST:
    x = torch_as_tensor(e, operands[0]);
    return finish_view(e, torch_method(e, "expand", x, torch_result_dims(e, op), ", #False"), to);
  case OP_CONCAT:
    return torch_finish(
        e, join(e, "cat", operand_list(e, op), torch_axis(e, op->attrs.axis, to->shape.rank)), to);
  case OP_CONCAT_LIST:
    return torch_finish(e, join(e, "cat", x, torch_axis(e, op->attrs.axis, to->shape.rank)), to);
  case OP_FROM_ELEMENTS:
    return shaped(e, join(e, "stack", operand_list(e, op), torch_int(e, 0)), &to->shape);
  case OP_ALLOC:
    return torch_is_number(e, operands[0])
               ? torch_filled(e, torch_result_dims(e, op), x, to->elem)
               : torch_method(e, "repeat", x, torch_result_dims(e, op), "");
  case OP_VIEW_TRANSPOSE:
    return transpose(e, x, op->attrs.perm, to->shape.rank);
  case OP_VIEW_RESHAPE: // `reshape` alone would also view some buffers that are not contiguous
    return reshape(e, "view", torch_method(e, "contiguous", x, NULL, ", #0"), op);
  case OP_COPY:
  case OP_TO_TENSOR:
  case OP_TO_BUFFER:
    return torch_finish(e, torch_clone(e, x), to);
  default:
    return torch_access(e, op);
  }
}
