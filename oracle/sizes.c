// The sizes of results at run time, for ops that have a dynamic size among their types.
#include "oracle/work.h"

static const Shape *operand_shape(const Work *w, uint32_t i) {
  static const Shape of_scalar;
  return w->in->operands[i].scalar ? &of_scalar : &work_array(w, i)->shape;
}

static void require(const Work *w, bool sizes_fit) {
  if (!sizes_fit)
    run_undefined(w->run, HAZARD_INDEX_SHAPE_MISMATCH);
}

static Shape given_shape(Work *w) {
  Shape shape = w->type->shape;
  uint32_t next = w->count -= w->type->dynamic_count;
  for (uint32_t axis = 0; axis < shape.rank; axis++) {
    if (shape.dims[axis] != DIM_DYNAMIC)
      continue;
    uint64_t size = work_known(w, next++);
    require(w, (int64_t)size >= 0);
    shape.dims[axis] = (uint32_t)min_u64(size, MAX_ARRAY_CELLS + 1);
  }
  OpRule rule = op_table[w->in->kind].rule;
  if (rule == RULE_RESHAPE)
    require(w, shape_cells(&shape) == shape_cells(operand_shape(w, 0)));
  if (rule == RULE_BROADCAST)
    require(w, shape_broadcasts_to(operand_shape(w, 0), &shape));
  return shape;
}

static Shape joined_shape(const Work *w) {
  Shape shape = *operand_shape(w, 0);
  uint64_t axis = w->in->attrs->axis;
  for (uint32_t i = 1; i < w->count; i++) {
    Shape part = *operand_shape(w, i);
    part.dims[axis] = shape.dims[axis] =
        (uint32_t)min_u64(shape.dims[axis] + part.dims[axis], MAX_ARRAY_CELLS + 1);
    require(w, shapes_equal(&part, &shape));
  }
  return shape;
}

static Shape computed_shape(const Work *w) {
  const Attrs *attrs = w->in->attrs;
  const Shape *first = operand_shape(w, 0);
  Shape shape = *first;
  if (op_table[w->in->kind].family == FAMILY_ELEMENTWISE) {
    for (uint32_t i = 1; i < w->count; i++)
      require(w, shape_broadcast(&shape, operand_shape(w, i), &shape));
    return shape;
  }
  switch (op_table[w->in->kind].rule) {
  case RULE_MATMUL:
    require(w, first->dims[1] == operand_shape(w, 1)->dims[0]);
    return (Shape){2, {first->dims[0], operand_shape(w, 1)->dims[1]}};
  case RULE_REDUCE:
  case RULE_VIEW_INDEX:
    return shape_without_axis(first, (uint32_t)attrs->axis);
  case RULE_TRANSPOSE:
    for (uint32_t axis = 0; axis < shape.rank; axis++)
      shape.dims[axis] = first->dims[attrs->perm[axis]];
    return shape;
  case RULE_CONCAT:
    return joined_shape(w);
  case RULE_WRITE_ALL:
    require(w, shape_broadcasts_to(operand_shape(w, 1), first));
    return w->type->shape;
  case RULE_GLOBAL:
    require(w, shape_broadcasts_to(first, &w->type->shape));
    return w->type->shape;
  case RULE_CONCAT_LIST:
    return w->type->shape;
  default:
    return type_is_array(w->type) ? shape : w->type->shape;
  }
}

void work_resolve_sizes(Work *w, Type *resolved) {
  Shape shape = kind_has(w->in->kind, TRAIT_SIZED) ? given_shape(w) : computed_shape(w);
  require(w, shapes_agree(&shape, &w->type->shape));
  *resolved = run_array_type(w->run, w->type->kind, w->type->elem, &shape);
  w->type = resolved;
}
