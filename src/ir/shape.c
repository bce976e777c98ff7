#include "src/ir/type.h"

bool shapes_agree(const Shape *a, const Shape *b) {
  for (uint32_t axis = 0; axis < a->rank; axis++)
    if (!dims_agree(a->dims[axis], b->dims[axis]))
      return false;
  return a->rank == b->rank;
}

bool shape_is_too_large(const Shape *shape) {
  // An empty axis does not excuse the others, so that no stride can overflow.
  Shape known = *shape;
  for (uint32_t axis = 0; axis < known.rank; axis++)
    if (known.dims[axis] == DIM_DYNAMIC || !known.dims[axis])
      known.dims[axis] = 1;
  return shape_cells(&known) > MAX_ARRAY_CELLS;
}

bool shape_broadcast(const Shape *a, const Shape *b, Shape *result) {
  const Shape *shorter = a->rank < b->rank ? a : b;
  Shape joined = a->rank < b->rank ? *b : *a;
  uint32_t *dims = joined.dims + (joined.rank - shorter->rank);
  for (uint32_t axis = 0; axis < shorter->rank; axis++) {
    uint32_t dim = shorter->dims[axis];
    if (dims[axis] == 1 || (dims[axis] == DIM_DYNAMIC && dim != 1))
      dims[axis] = dim;
    else if (dim != 1 && !dims_agree(dim, dims[axis]))
      return false;
  }
  *result = joined;
  return true;
}

bool shape_broadcasts_to(const Shape *from, const Shape *to) {
  if (from->rank > to->rank)
    return false;
  const uint32_t *dims = to->dims + (to->rank - from->rank);
  for (uint32_t axis = 0; axis < from->rank; axis++)
    if (from->dims[axis] != 1 && !dims_agree(from->dims[axis], dims[axis]))
      return false;
  return true;
}

Shape shape_without_axis(const Shape *shape, uint32_t axis) {
  Shape result = {0};
  for (uint32_t i = 0; i < shape->rank; i++)
    if (i != axis)
      result.dims[result.rank++] = shape->dims[i];
  return result;
}
