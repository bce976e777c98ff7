#include "src/vm/layout.h"

enum { LONG_ROW = 8, MANY_ARRAYS = 3 };

typedef struct Axis {
  size_t length, to, from;
} Axis;

// Joins neighbouring axes that both sides walk as one. The innermost comes first.
static void join_axes(const Layout *to, const Layout *from, const Shape *block, Axis *axes) {
  Axis *last = axes;
  for (uint32_t i = 0; i < MAX_RANK; i++)
    axes[i] = (Axis){1, 0, 0};
  for (uint32_t axis = block->rank; axis-- > 0;) {
    Axis next = {block->dims[axis], to->strides[axis], from->strides[axis]};
    bool follows = (next.to == last->to * last->length) & (next.from == last->from * last->length);
    if (follows | (next.length == 1)) {
      last->length *= next.length;
    } else {
      last += last->length > 1;
      *last = next;
    }
  }
}

#define COPY_INLINE __attribute__((always_inline)) static inline

// One of the two flags may be set, and both are constants.
typedef struct Copy {
  bool scatters, gathers;
  const uint32_t *starts;
  size_t to_step, from_step, count;
} Copy;

// The same row of each array. The inner loop runs along the rows only if they are long.
COPY_INLINE void copy_rows(Copy c, uint64_t *to, const uint64_t *from, Axis row) {
  if (row.length < LONG_ROW && c.count >= MANY_ARRAYS) {
    for (size_t k = 0; k < row.length; k++, to += row.to, from += row.from)
      for (size_t i = 0; i < c.count; i++)
        to[c.scatters ? c.starts[i] : i * c.to_step] =
            from[c.gathers ? c.starts[i] : i * c.from_step];
    return;
  }
  for (size_t i = 0; i < c.count; i++) {
    uint64_t *to_row = to + (c.scatters ? c.starts[i] : i * c.to_step);
    const uint64_t *from_row = from + (c.gathers ? c.starts[i] : i * c.from_step);
    if (row.to == 1 && row.from == 1)
      memmove(to_row, from_row, row.length * sizeof *to);
    else
      for (size_t k = 0; k < row.length; k++)
        to_row[k * row.to] = from_row[k * row.from];
  }
}

COPY_INLINE void copy_blocks(Copy c, uint64_t *to, const uint64_t *from, const Axis *axes) {
  for (size_t i = 0; i < axes[3].length; i++)
    for (size_t j = 0; j < axes[2].length; j++)
      for (size_t k = 0; k < axes[1].length; k++)
        copy_rows(c, to + i * axes[3].to + j * axes[2].to + k * axes[1].to,
                  from + i * axes[3].from + j * axes[2].from + k * axes[1].from, axes[0]);
}

void layout_copy(const Layout *to, const Layout *from, const Shape *block, uint32_t count) {
  Axis axes[MAX_RANK];
  join_axes(to, from, block, axes);
  if (to->starts)
    copy_blocks((Copy){true, false, to->starts, 0, from->step, count}, to->cells, from->cells,
                axes);
  else if (from->starts)
    copy_blocks((Copy){false, true, from->starts, to->step, 0, count}, to->cells, from->cells,
                axes);
  else
    copy_blocks((Copy){false, false, NULL, to->step, from->step, count}, to->cells, from->cells,
                axes);
}
