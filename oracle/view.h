// Walks over the cells of strided arrays.
#ifndef ORACLE_VIEW_H
#define ORACLE_VIEW_H

#include "src/ir/datum.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name to declare
// Runs the statement with `cell` at each element in row-major order. The rank is at least 1.
#define VIEW_EACH(cell, start, shape, strides, statement)                                          \
  do {                                                                                             \
    const uint32_t *dims_ = (shape)->dims, *strides_ = (strides), rank_ = (shape)->rank;           \
    const uint32_t last_ = rank_ - 1, length_ = dims_[last_], step_ = strides_[last_];             \
    uint32_t index_[MAX_RANK] = {0};                                                               \
    for (size_t row_ = 0, more_ = 1; more_;) {                                                     \
      for (uint32_t i_ = 0; i_ < length_; i_++) {                                                  \
        __typeof__(&*(start)) cell = (start) + row_ + (size_t)i_ * step_;                          \
        statement;                                                                                 \
      }                                                                                            \
      more_ = view_next_row(index_, &row_, dims_, strides_, last_);                                \
    }                                                                                              \
  } while (0)
// NOLINTEND(bugprone-macro-parentheses)

static inline bool view_next_row(uint32_t *index, size_t *row, const uint32_t *dims,
                                 const uint32_t *strides, uint32_t axis) {
  while (axis--) {
    *row += strides[axis];
    if (++index[axis] < dims[axis])
      return true;
    *row -= (size_t)strides[axis] * dims[axis];
    index[axis] = 0;
  }
  return false;
}

static inline uint64_t *view_start(const Datum *array) {
  return array->cells + array->offset;
}

// The number of cells if they lie side by side in row-major order, else 0.
static inline uint32_t view_dense_count(const Datum *array) {
  uint32_t count = 1;
  bool dense = true;
#pragma GCC unroll 4
  for (uint32_t axis = MAX_RANK; axis--;) {
    uint32_t dim = array->shape.dims[axis];
    dense &= (array->strides[axis] == count) | (dim <= 1);
    count *= dim + !dim;
  }
  return count & mask_if(dense);
}

#endif
