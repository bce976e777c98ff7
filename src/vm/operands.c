#include "src/vm/operands.h"

static inline bool same_strides(const Heap *heap, uint64_t a, uint64_t b) {
  if (!((a | b) & ARRAY_STRIDED))
    return true;
  return a & b & ARRAY_STRIDED &&
         memcmp(buffer_window(heap->cells, a)->strides, buffer_window(heap->cells, b)->strides,
                sizeof(uint32_t[BASIC_MAX_RANK])) == 0;
}

// One copy serves each stretch of lanes whose arrays have the same strides.
static void copy_arrays(const Machine *vm, Operand operand, uint64_t *cells, Group group,
                        bool gathers) {
  uint32_t starts[VM_MAX_LANES];
  Layout packed, spread;
  layout_set_packed(&packed, cells, operand.type);
  for (uint32_t done = 0, count = 0; done < group.count; done += count) {
    uint64_t first = operand.column[group.lanes[done]];
    for (count = 0; done + count < group.count; count++) {
      uint64_t ref = operand.column[group.lanes[done + count]];
      if (!same_strides(&vm->heap, first, ref))
        break;
      starts[count] = ref_index(ref);
    }
    layout_set_packed(&spread, vm->heap.cells, operand.type);
    spread.starts = starts;
    if (first & ARRAY_STRIDED)
      memcpy(spread.strides, buffer_window(vm->heap.cells, first)->strides, sizeof spread.strides);
    layout_copy(gathers ? &packed : &spread, gathers ? &spread : &packed, &operand.type->shape,
                count);
    packed.cells += (size_t)count * packed.step;
  }
}

void vm_gather(const Machine *vm, uint64_t *cells, Operand operand, Group group) {
  if (operand.type->kind == TYPE_SCALAR)
    column_read(cells, operand.column, group);
  else
    copy_arrays(vm, operand, cells, group, true);
}

void vm_scatter(const Machine *vm, Operand buffer, const uint64_t *cells, Group group) {
  copy_arrays(vm, buffer, (uint64_t *)cells, group, false);
}

void vm_stretch(const Machine *vm, uint64_t *out, const Type *to, Operand operand, Group group) {
  size_t cells = (size_t)to->cell_count * group.count;
  if (operand.type->kind == TYPE_SCALAR && column_is_series(vm, operand.column, group, 0)) {
    vm->kernels->series(out, operand.column[*group.lanes], 0, cells);
  } else if (operand.type->cell_count != to->cell_count) {
    array_stretch(out, to, vm_packed(vm, operand, group), operand.type, group.count);
  } else if (vm_is_packed(vm, operand, group)) {
    memcpy(out, vm_first_cell(vm, operand, group), cells * sizeof *out);
  } else {
    vm_gather(vm, out, operand, group);
  }
}
