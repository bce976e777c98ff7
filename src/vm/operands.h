// The arrays of a group as one packed array (see layout.h), wherever they lie.
#ifndef VM_OPERANDS_H
#define VM_OPERANDS_H

#include "src/vm/arrays.h"
#include "src/vm/columns.h"

// Takes as many lanes off the front of a group as work well together, with that many cells each.
static inline Group group_take(Group *rest, size_t cells) {
  enum { CACHED_CELLS = 2048 };
  Group taken = *rest;
  if (taken.count * cells > CACHED_CELLS) {
    size_t fit = max_u64(CACHED_CELLS / cells, 1);
    taken.count = (uint32_t)(fit > LINE_CELLS ? fit - fit % LINE_CELLS : fit);
    taken.is_row &= taken.count > 1;
  }
  rest->lanes += taken.count;
  rest->count -= taken.count;
  rest->is_row &= rest->count > 1;
  return taken;
}

// Whether a group's scalars or arrays are packed where they lie.
static inline bool vm_is_packed(const Machine *vm, Operand operand, Group group) {
  if (operand.type->kind == TYPE_SCALAR)
    return group.is_row || group.count == 1;
  return !(operand.column[*group.lanes] & ARRAY_STRIDED) &&
         column_is_series(vm, operand.column, group, operand.type->cell_count);
}

static inline uint64_t *vm_first_cell(const Machine *vm, Operand operand, Group group) {
  uint64_t *first = &operand.column[*group.lanes];
  return operand.type->kind == TYPE_SCALAR ? first : vm->heap.cells + ref_index(*first);
}

// The element of a tensor or buffer at one lane's indices.
__attribute__((always_inline)) static inline uint64_t *
vm_element(uint64_t *heap, uint64_t ref, const uint32_t *dims, uint32_t rank,
           uint64_t *const *indices, size_t lane) {
  size_t offset = 0;
  if (ref & ARRAY_STRIDED) {
    const BufferWindow *window = buffer_window(heap, ref);
    for (uint32_t axis = 0; axis < rank; axis++)
      offset += (size_t)array_clamp(indices[axis][lane], dims[axis] - 1) * window->strides[axis];
  } else {
    for (uint32_t axis = 0; axis < rank; axis++)
      offset = offset * dims[axis] + array_clamp(indices[axis][lane], dims[axis] - 1);
  }
  return heap + ref_index(ref) + offset;
}

// Between a group's scalars or arrays and packed cells elsewhere.
void vm_gather(const Machine *vm, uint64_t *cells, Operand operand, Group group);
void vm_scatter(const Machine *vm, Operand buffer, const uint64_t *cells, Group group);
// Fills `out` with them, stretched to a type. It may leave a copy in the scratch arena.
void vm_stretch(const Machine *vm, uint64_t *out, const Type *to, Operand operand, Group group);

// Makes a copy in the scratch arena if it must.
static inline uint64_t *vm_packed(const Machine *vm, Operand operand, Group group) {
  if (vm_is_packed(vm, operand, group))
    return vm_first_cell(vm, operand, group);
  uint64_t *cells =
      ARENA_ARRAY(vm->scratch, uint64_t, (size_t)operand.type->cell_count * group.count);
  vm_gather(vm, cells, operand, group);
  return cells;
}

// Room for a group's results. Taking it moves the heap, so it comes before finding the operands.
static inline uint32_t vm_take_arrays(Machine *vm, const Type *type, Group group) {
  return heap_take_aligned(&vm->heap, (size_t)type->cell_count * group.count);
}

// The result's column may be an operand's, so this comes last.
static inline void vm_give_arrays(const Machine *vm, Operand result, uint32_t index, Group group) {
  column_write_series(vm, result.column, group, index, result.type->cell_count);
}

#endif
