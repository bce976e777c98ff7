// Views of buffers. Neighbouring lanes that take the same view of like buffers share a
// BufferWindow.
#include "src/vm/steps.h"

// What to add to the source's reference to get the view's.
static uint64_t new_view(Machine *vm, const Step *step, Lane lane) {
  const Attrs *attrs = step->instr->attrs;
  const Type *type = step_operand(vm, step, 0).type;
  const Shape *whole = &type->shape, *shape = &step_result(vm, step).type->shape;
  uint64_t ref = step->x[lane];
  const BufferWindow source = heap_window(&vm->heap, ref, type);
  BufferWindow view = {source.offset, source.storage_size, {0}};
  if (step->instr->kind == OP_VIEW_SLICE) {
    for (uint32_t axis = 0; axis < shape->rank; axis++) {
      uint32_t span = (shape->dims[axis] - 1) * attrs->steps[axis] + 1;
      view.offset += source.strides[axis] *
                     array_clamp(step->operands[1 + axis][lane], whole->dims[axis] - span);
      view.strides[axis] = source.strides[axis] * attrs->steps[axis];
    }
  } else if (step->instr->kind == OP_VIEW_INDEX) {
    view.offset +=
        source.strides[attrs->axis] * array_clamp(step->y[lane], whole->dims[attrs->axis] - 1);
    for (uint32_t axis = 0; axis < shape->rank; axis++)
      view.strides[axis] = source.strides[axis + (axis >= attrs->axis)];
  } else {
    for (uint32_t axis = 0; axis < shape->rank; axis++)
      view.strides[axis] = source.strides[attrs->perm[axis]];
  }
  return ref_index(ref) - source.offset + heap_new_window(&vm->heap, &view, shape) - ref;
}

uint32_t vm_run_view(Machine *vm, const Step *step, Group group) {
  bool same_offsets = group.count > 1;
  for (uint32_t k = 1; same_offsets && k < step->instr->input_count; k++)
    same_offsets = column_is_series(vm, step->operands[k], group, 0);
  uint64_t window = UINT64_MAX, change = 0;
  for (const Lane *lane = group.lanes; lane < group.lanes + group.count; lane++) {
    uint64_t ref = step->x[*lane];
    if (!same_offsets || buffer_window_index(ref) != window)
      change = new_view(vm, step, *lane);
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
