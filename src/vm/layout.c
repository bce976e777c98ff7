#include "src/vm/layout.h"

enum { LONG_ROW = 8, MANY_ARRAYS = 3, FEW_CELLS = 40 };

typedef struct Axis {
  uint32_t length, to, from;
} Axis;

// Joins neighbouring axes that both sides walk as one. The innermost comes first.
static inline void join_axes(const Layout *to, const Layout *from, const Shape *block, Axis *axes) {
  Axis last = {1, 0, 0};
  axes[1].length = axes[2].length = axes[3].length = 1;
  for (uint32_t axis = block->rank; axis-- > 0;) {
    Axis next = {block->dims[axis], to->strides[axis], from->strides[axis]};
    if (next.length == 1 ||
        (next.to == last.to * last.length && next.from == last.from * last.length)) {
      last.length *= next.length;
    } else {
      *axes = last;
      axes += last.length > 1;
      last = next;
    }
  }
  *axes = last;
}

// One of the two flags may be set, and both are constants.
typedef struct Copy {
  bool scatters, gathers;
  const uint32_t *starts;
  size_t to_step, from_step, count;
} Copy;

// The same two axes of each array. If the rows are short, the inner loop goes over the arrays.
__attribute__((always_inline)) static inline void
copy_planes(Copy c, uint64_t *to, const uint64_t *from, Axis row, Axis rows) {
  if (row.length < LONG_ROW && c.count >= MANY_ARRAYS) {
    for (size_t j = 0; j < rows.length; j++, to += rows.to, from += rows.from)
      for (size_t k = 0; k < row.length; k++)
        for (size_t i = 0; i < c.count; i++)
          to[k * row.to + (c.scatters ? c.starts[i] : i * c.to_step)] =
              from[k * row.from + (c.gathers ? c.starts[i] : i * c.from_step)];
    return;
  }
  bool is_dense = row.length >= LONG_ROW && row.to == 1 && row.from == 1;
  for (size_t i = 0; i < c.count; i++) {
    uint64_t *to_row = to + (c.scatters ? c.starts[i] : i * c.to_step);
    const uint64_t *from_row = from + (c.gathers ? c.starts[i] : i * c.from_step);
    for (size_t j = 0; is_dense && j < rows.length; j++)
      memmove(to_row + j * rows.to, from_row + j * rows.from, row.length * sizeof *to);
    for (size_t j = 0; !is_dense && j < rows.length; j++, to_row += rows.to, from_row += rows.from)
      for (size_t k = 0; k < row.length; k++)
        to_row[k * row.to] = from_row[k * row.from];
  }
}

__attribute__((noinline)) static void copy_two_axes(const Layout *to, const Layout *from,
                                                    const Axis *axes, uint32_t count) {
  Copy c = {false, false, NULL, to->step, from->step, count};
  if (to->starts)
    copy_planes((Copy){true, false, to->starts, 0, from->step, count}, to->cells, from->cells,
                axes[0], axes[1]);
  else if (from->starts)
    copy_planes((Copy){false, true, from->starts, to->step, 0, count}, to->cells, from->cells,
                axes[0], axes[1]);
  else
    copy_planes(c, to->cells, from->cells, axes[0], axes[1]);
}

// Of one array, for which the preparations above would take longer than the copy.
static inline void copy_small_block(const Layout *to, const Layout *from, const Shape *block) {
  uint64_t *to_row = to->cells + (to->starts ? *to->starts : 0);
  const uint64_t *from_row = from->cells + (from->starts ? *from->starts : 0);
  size_t rows = max_u64(block->dims[0], 1), length = max_u64(block->dims[1], 1);
  for (size_t j = 0; j < rows; j++, to_row += to->strides[0], from_row += from->strides[0])
    for (size_t k = 0; k < length; k++)
      to_row[k * to->strides[1]] = from_row[k * from->strides[1]];
}

void layout_copy(const Layout *to, const Layout *from, const Shape *block, uint32_t count) {
  if (count == 1 && block->rank <= 2 && block->dims[0] * (block->dims[1] + 1) <= FEW_CELLS) {
    copy_small_block(to, from, block);
    return;
  }
  Axis axes[BASIC_MAX_RANK] = {{0}};
  join_axes(to, from, block, axes);
  if (axes[2].length == 1) {
    copy_two_axes(to, from, axes, count);
    return;
  }
  Layout target = *to, source = *from;
  for (size_t i = 0; i < axes[3].length; i++)
    for (size_t j = 0; j < axes[2].length; j++) {
      target.cells = to->cells + i * axes[3].to + j * axes[2].to;
      source.cells = from->cells + i * axes[3].from + j * axes[2].from;
      copy_two_axes(&target, &source, axes, count);
    }
}
