#include "src/ir/type.h"

bool shape_broadcast(const Shape *a, const Shape *b, Shape *result) {
  const Shape *shorter = a->rank < b->rank ? a : b;
  Shape joined = a->rank < b->rank ? *b : *a;
  uint32_t *dims = joined.dims + (joined.rank - shorter->rank);
  for (uint32_t axis = 0; axis < shorter->rank; axis++) {
    uint32_t dim = shorter->dims[axis];
    if (dims[axis] == 1)
      dims[axis] = dim;
    else if (dim != 1 && dim != dims[axis])
      return false;
  }
  *result = joined;
  return true;
}

Shape shape_without_axis(const Shape *shape, uint32_t axis) {
  Shape result = {0};
  for (uint32_t i = 0; i < shape->rank; i++)
    if (i != axis)
      result.dims[result.rank++] = shape->dims[i];
  return result;
}
