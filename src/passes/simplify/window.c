#include "src/passes/simplify/window.h"

CellWindow window_of(const Module *m, const Op *op) {
  const Shape *whole = &value_type(m, op->operands[0])->shape;
  const ValueId *offsets = op->operands + op->operand_count - whole->rank;
  bool takes_block = offsets == op->operands + 2;
  const Shape *block = &value_type(m, takes_block ? op->operands[1] : op->results[0])->shape;
  CellWindow window = {.rank = whole->rank};
  for (uint32_t axis = 0; axis < whole->rank; axis++) {
    uint32_t step = op->kind == OP_VIEW_SLICE ? op->attrs.steps[axis] : 1;
    window.offsets[axis] = offsets[axis];
    window.spans[axis] = block->rank ? (block->dims[axis] - 1) * step + 1 : 1;
    uint32_t last_start = whole->dims[axis] - window.spans[axis];
    int64_t offset = 0;
    window.start_known[axis] = value_as_int(m, offsets[axis], &offset) || last_start == 0;
    window.starts[axis] = offset < 0 ? 0 : (uint32_t)min_u64(offset, last_start);
  }
  return window;
}

bool window_is_known(const CellWindow *window) {
  for (uint32_t axis = 0; axis < window->rank; axis++)
    if (!window->start_known[axis])
      return false;
  return true;
}

bool windows_same(const CellWindow *a, const CellWindow *b) {
  for (uint32_t axis = 0; axis < a->rank; axis++) {
    bool same_start = a->start_known[axis] && b->start_known[axis]
                          ? a->starts[axis] == b->starts[axis]
                          : a->offsets[axis] == b->offsets[axis];
    if (!same_start || a->spans[axis] != b->spans[axis])
      return false;
  }
  return true;
}

bool windows_apart(const CellWindow *a, const CellWindow *b) {
  for (uint32_t axis = 0; axis < a->rank; axis++)
    if (a->start_known[axis] && b->start_known[axis] &&
        (a->starts[axis] + a->spans[axis] <= b->starts[axis] ||
         b->starts[axis] + b->spans[axis] <= a->starts[axis]))
      return true;
  return false;
}
