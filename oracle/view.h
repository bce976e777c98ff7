// Walks over the cells of strided arrays.
#ifndef ORACLE_VIEW_H
#define ORACLE_VIEW_H

#include "src/ir/datum.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name to declare
// Runs the statement with `place` at each element's distance from the first, in row-major order.
#define VIEW_EACH(place, shape, strides, statement)                                                \
  do {                                                                                             \
    const uint32_t *dims_ = (shape)->dims, *strides_ = (strides), rank_ = (shape)->rank;           \
    const uint32_t last_ = rank_ ? rank_ - 1 : 0;                                                  \
    const uint32_t length_ = rank_ ? dims_[last_] : 1, step_ = strides_[last_];                    \
    uint32_t index_[MAX_RANK] = {0}, row_ = 0;                                                     \
    for (bool more_ = rank_ < 2 || shape_cells(shape); more_;) {                                   \
      for (uint32_t i_ = 0, place = row_; i_ < length_; i_++, place += step_) {                    \
        statement;                                                                                 \
      }                                                                                            \
      more_ = view_next_row(index_, &row_, dims_, strides_, last_);                                \
    }                                                                                              \
  } while (0)
// NOLINTEND(bugprone-macro-parentheses)

static inline bool view_next_row(uint32_t *index, uint32_t *row, const uint32_t *dims,
                                 const uint32_t *strides, uint32_t axis) {
  while (axis--) {
    *row += strides[axis];
    if (++index[axis] < dims[axis])
      return true;
    *row -= strides[axis] * dims[axis];
    index[axis] = 0;
  }
  return false;
}

#define NOT_DENSE UINT32_MAX

// The number of cells if they lie side by side in row-major order, else NOT_DENSE.
static inline uint32_t view_dense_count(const Datum *array) {
  uint32_t count = 1;
  bool dense = true;
  for (uint32_t axis = array->shape.rank; axis--; count *= array->shape.dims[axis])
    dense &= array->strides[axis] == count || array->shape.dims[axis] == 1;
  return dense || !count ? count : NOT_DENSE;
}

#endif
