// Copying between batches of arrays, which is all that many array ops do.
#ifndef VM_LAYOUT_H
#define VM_LAYOUT_H

#include "src/ir/type.h"

// Where some arrays of one shape lie.
typedef struct Layout {
  uint64_t *cells;
  const uint32_t *starts; // the first element of each; if NULL, they are `step` apart
  uint32_t step;
  uint32_t strides[BASIC_MAX_RANK];
} Layout;

// As shape_row_major_strides, without a loop. The strides past the rank are 0.
static inline void array_row_major(const Shape *shape, uint32_t strides[BASIC_MAX_RANK]) {
  _Static_assert(BASIC_MAX_RANK == 4, "one line for each axis");
  uint32_t second = shape->dims[1], third = shape->dims[2], fourth = shape->dims[3];
  uint32_t row = fourth + !fourth, plane = row * (third + !third);
  strides[0] = plane * (second + !second);
  strides[1] = second ? plane : 0;
  strides[2] = third ? row : 0;
  strides[3] = fourth != 0;
}

// Arrays are packed if each is row-major and starts where the one before it ends. This fills the
// layout in place: a copy of a struct that was just written field by field stalls the processor.
static inline void layout_set_packed(Layout *layout, const uint64_t *cells, const Type *type) {
  layout->cells = (uint64_t *)cells;
  layout->starts = NULL;
  layout->step = type->cell_count;
  array_row_major(&type->shape, layout->strides);
}

// Copies a block of each of `count` arrays. At most one side has `starts`.
void layout_copy(const Layout *to, const Layout *from, const Shape *block, uint32_t count);

#endif
