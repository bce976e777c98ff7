// Views of buffers. Neighbouring lanes that take the same view of like buffers share a Window.
#include "src/vm/steps.h"

// What a slice, an index and a transpose have in common.
typedef struct Selection {
  uint32_t axes[MAX_RANK], steps[MAX_RANK]; // for each axis of the view, in the source
  uint32_t offset_count, first_moved;       // the offsets move along neighbouring axes
  uint32_t most[MAX_RANK];                  // of each offset
} Selection;

static Selection selection_of(const Instr *instr, const Shape *whole, const Shape *shape) {
  const Attrs *attrs = instr->attrs;
  Selection s = {.axes = {0, 1, 2, 3}, .steps = {1, 1, 1, 1}};
  s.offset_count = instr->input_count - 1;
  if (instr->kind == OP_VIEW_SLICE) {
    for (uint32_t axis = 0; axis < MAX_RANK; axis++) {
      uint32_t span = (shape->dims[axis] - 1) * attrs->steps[axis] + 1;
      s.steps[axis] = attrs->steps[axis];
      s.most[axis] = whole->dims[axis] - span;
    }
  } else if (instr->kind == OP_VIEW_INDEX) {
    for (uint32_t axis = 0; axis + 1 < MAX_RANK; axis++)
      s.axes[axis] += axis >= attrs->axis;
    s.first_moved = (uint32_t)attrs->axis;
    s.most[0] = whole->dims[attrs->axis] - 1;
  } else {
    for (uint32_t axis = 0; axis < MAX_RANK; axis++)
      s.axes[axis] = attrs->perm[axis];
  }
  return s;
}

// What to add to the source's reference to get the view's.
static uint64_t new_view(Machine *vm, const Step *step, const Selection *s, Lane lane) {
  uint64_t ref = step->x[lane];
  Window source = heap_window(&vm->heap, ref, step_operand(vm, step, 0).type), view = source;
  for (uint32_t axis = 0; axis < MAX_RANK; axis++)
    view.strides[axis] = source.strides[s->axes[axis]] * s->steps[axis];
  for (uint32_t k = 0; k < s->offset_count; k++)
    view.offset +=
        array_clamp(step->operands[1 + k][lane], s->most[k]) * source.strides[s->first_moved + k];
  uint64_t storage = ref_index(ref) - source.offset;
  return storage + heap_new_window(&vm->heap, &view, &step_result(vm, step).type->shape) - ref;
}

uint32_t vm_run_view(Machine *vm, const Step *step, Group group) {
  Selection s = selection_of(step->instr, &step_operand(vm, step, 0).type->shape,
                             &step_result(vm, step).type->shape);
  bool same_offsets = true;
  for (uint32_t k = 0; k < s.offset_count; k++)
    same_offsets &= column_is_series(vm, step->operands[1 + k], group, 0);
  uint64_t window = UINT64_MAX, change = 0;
  for (const Lane *lane = group.lanes; lane < group.lanes + group.count; lane++) {
    uint64_t ref = step->x[*lane];
    if (!same_offsets || buffer_window_index(ref) != window)
      change = new_view(vm, step, &s, *lane);
    window = buffer_window_index(ref);
    step->out[*lane] = ref + change;
  }
  return group.count;
}

// The reference of a row-major buffer does not depend on its shape.
uint32_t vm_run_view_reshape(Machine *vm, const Step *step, Group group) {
  Lane strided[VM_MAX_LANES];
  uint32_t count = 0;
  for (const Lane *lane = group.lanes; lane < group.lanes + group.count; lane++) {
    strided[count] = *lane;
    count += (step->x[*lane] & ARRAY_STRIDED) != 0;
    step->out[*lane] = step->x[*lane];
  }
  if (count)
    vm_run_copy(vm, step, (Group){strided, count, false});
  return group.count;
}
