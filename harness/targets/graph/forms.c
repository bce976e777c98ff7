// The forms of ops that compilers of graphs have a name for.
#include "harness/targets/graph/dataflow.h"
#include "oracle/arithmetic.h"

Elem op_elem(const Module *m, const Op *op) {
  bool by_result = op->kind == OP_SELECT || op->kind == OP_IOTA || !op->operand_count;
  return value_type(m, by_result ? op->results[0] : op->operands[0])->elem;
}

bool scalar_constant(const Module *m, ValueId value, double *number) {
  const Op *constant = value_op_if(m, value, OP_CONST);
  const Type *type = value_type(m, value);
  if (!constant || type->shape.rank)
    return false;
  uint64_t cell = *const_cells(constant);
  *number = elem_is_float(type->elem) ? cell_to_double(type->elem, cell) : (double)(int64_t)cell;
  return true;
}

bool index_constant(const Module *m, ValueId value, int64_t *number) {
  const Op *constant = value_op_if(m, value, OP_CONST);
  *number = constant ? (int64_t)*const_cells(constant) : 0;
  return constant != NULL;
}

const Op *fold_with_kept_axis(const Module *m, const Op *op) {
  if ((op->kind != OP_RESHAPE && op->kind != OP_BROADCAST) || !value_op(m, op->operands[0]))
    return NULL;
  const Op *fold = ir_op(m, value_op(m, op->operands[0]));
  if ((fold->kind != OP_REDUCE && fold->kind != OP_MEAN) || fold->parent != op->parent ||
      value_use_count(m, fold->results[0]) != 1 || operand_type(m, fold, 0)->dynamic_count)
    return NULL;
  Shape kept = operand_type(m, fold, 0)->shape;
  kept.dims[fold->attrs.axis] = 1;
  bool only_adds_axis = op->kind == OP_RESHAPE || kept.rank == 1;
  return only_adds_axis && shapes_equal(&kept, &value_type(m, op->results[0])->shape) ? fold : NULL;
}

bool fold_is_absorbed(const Module *m, const Op *op) {
  if (op->kind != OP_REDUCE && op->kind != OP_MEAN)
    return false;
  FOR_USES(use, m, op->results[0])
    if (fold_with_kept_axis(m, ir_op(m, use_op(m, use))) == op)
      return true;
  return false;
}

bool pad_is_plain(const Module *m, const Op *op) {
  const Window *w = op->attrs.window;
  const Shape *shape = &operand_type(m, op, 0)->shape;
  for (uint32_t axis = 0; axis < shape->rank; axis++)
    if (w->stride[axis] != 1 || w->low[axis] < 0 || w->high[axis] < 0)
      return false;
  return shape->rank > 0;
}

bool window_is_usual(const Module *m, const Op *op) {
  const Window *w = op->attrs.window;
  const Shape *from = &operand_type(m, op, 0)->shape, *to = &value_type(m, op->results[0])->shape;
  bool is_usual = from->rank >= 3 && from->rank <= 5 && !operand_type(m, op, 1)->dynamic_count;
  for (uint32_t axis = 0; axis < from->rank; axis++) {
    is_usual &= w->low[axis] >= 0 && w->high[axis] >= 0 && from->dims[axis] && to->dims[axis];
    is_usual &= !axis || from->dims[axis] != DIM_DYNAMIC;
    is_usual &= axis >= 2 ||
                (w->size[axis] == 1 && w->stride[axis] == 1 && !w->low[axis] && !w->high[axis]);
  }
  return is_usual;
}

bool pool_is_plain(const Module *m, const Op *op) {
  const Window *w = op->attrs.window;
  const Type *type = operand_type(m, op, 0);
  int64_t start;
  bool is_plain = window_is_usual(m, op) && !type->dynamic_count &&
                  index_constant(m, op->operands[1], &start) &&
                  (uint64_t)start == oracle_neutral(op->attrs.combine, type->elem);
  for (uint32_t axis = 0; axis < type->shape.rank; axis++)
    is_plain &= w->low[axis] < w->size[axis] && w->high[axis] < w->size[axis] &&
                (w->dilation[axis] == 1 || !(w->low[axis] + w->high[axis]));
  return is_plain;
}

bool norm_is_plain(const Module *m, const Op *op) {
  const Shape *shape = &operand_type(m, op, 0)->shape;
  double epsilon;
  for (uint32_t axis = 0; axis < shape->rank; axis++)
    if (!shape->dims[axis] || (axis >= op->attrs.axis && shape->dims[axis] == DIM_DYNAMIC))
      return false;
  return scalar_constant(m, op->operands[op->operand_count - 1], &epsilon) && epsilon > 0 &&
         isnormal((float)epsilon) && epsilon == (float)epsilon;
}

const char *entries_text(Arena *arena, const int32_t *entries, uint32_t first, uint32_t end) {
  Text text = {.arena = arena};
  for (uint32_t i = first; i < end; i++) {
    text_add(&text, i > first ? ", " : "");
    text_add_int(&text, entries[i]);
  }
  return text_string(&text);
}

const char *permutation_text(Arena *arena, const Op *op, uint32_t rank) {
  int32_t axes[MAX_RANK] = {0};
  for (uint32_t axis = 0; axis < rank; axis++)
    axes[axis] = op->attrs.perm[axis];
  return entries_text(arena, axes, 0, rank);
}
