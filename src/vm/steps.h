// The steps that handle objects or effects, and what they share.
#ifndef VM_STEPS_H
#define VM_STEPS_H

#include "src/vm/arrays.h"
#include "src/vm/machine.h"

// record_steps.c, list_steps.c
StepRunner vm_run_build, vm_run_read, vm_run_ref_write;
StepRunner vm_run_list, vm_run_list_len, vm_run_list_append, vm_run_list_access;
// array_steps.c, view_steps.c
StepRunner vm_run_const, vm_run_array_op, vm_run_copy, vm_run_concat_list, vm_run_write;
StepRunner vm_run_element, vm_run_block, vm_run_view, vm_run_view_reshape;
StepRunner vm_run_share; // marks the tensors in `x` as shared
// effect_steps.c
StepRunner vm_run_assert, vm_run_print, vm_run_rand;
// loops.c: one element-wise instruction on arrays, or a run of them of one shape. `columns` has the
// result of each.
StepRunner vm_run_elementwise, vm_run_loop;
const Loop *vm_loop_new(Machine *vm, const Instr *const *instrs, uint32_t count,
                        uint64_t *const *columns);

// Whose elements an op's fuel counts.
typedef enum Touches { TOUCHES_RESULT, TOUCHES_OPERAND, TOUCHES_FEW } Touches;

typedef struct Handling {
  StepRunner *run; // NULL for an element-wise op, which has no row
  uint16_t action;
  uint8_t touches;
} Handling;

extern const Handling vm_handlings[OP_KIND_COUNT];

typedef struct Operand {
  uint64_t *column;
  const Type *type;
} Operand;

static inline Operand step_operand(const Machine *vm, const Step *step, uint32_t index) {
  return (Operand){step->operands[index], vm->places[step->instr->inputs[index]].type};
}

static inline Operand step_result(const Machine *vm, const Step *step) {
  return (Operand){step->out, vm->places[step->instr->output].type};
}

// Of an element-wise instruction: a KernelId, or ACTION_SELECT.
static inline uint32_t vm_kernel_of(const Machine *vm, const Instr *instr) {
  KernelId kernel = kernel_for(instr->kind, vm->places[*instr->inputs].type->elem,
                               vm->places[instr->output].type->elem);
  return (uint32_t)pick_if(instr->kind == OP_SELECT, ACTION_SELECT, kernel);
}

// Between a column and the group's cells of it, in the group's order.
static inline void column_read(uint64_t *cells, const uint64_t *column, Group group) {
  if (group.is_row)
    memcpy(cells, column + *group.lanes, group.count * sizeof *cells);
  else
    for (uint32_t i = 0; i < group.count; i++)
      cells[i] = column[group.lanes[i]];
}

static inline void column_write(uint64_t *column, const uint64_t *cells, Group group) {
  if (group.is_row)
    memcpy(column + *group.lanes, cells, group.count * sizeof *cells);
  else
    for (uint32_t i = 0; i < group.count; i++)
      column[group.lanes[i]] = cells[i];
}

static inline void column_write_series(const Machine *vm, uint64_t *column, Group group,
                                       uint64_t first, uint64_t step) {
  if (group.is_row)
    vm->kernels->series(column + *group.lanes, first, step, group.count);
  else
    for (uint32_t i = 0; i < group.count; i++)
      column[group.lanes[i]] = first + i * step;
}

static inline bool column_is_series(const Machine *vm, const uint64_t *column, Group group,
                                    uint64_t step) {
  if (group.is_row)
    return vm->kernels->is_series(column + *group.lanes, step, group.count);
  uint64_t first = column[*group.lanes], differences = 0;
  for (uint32_t i = 1; i < group.count; i++)
    differences |= column[group.lanes[i]] ^ (first + i * step);
  return !differences;
}

// For values that an object or another variable is about to hold.
static inline void column_share(Operand operand, Group group) {
  if (operand.type->kind == TYPE_TENSOR)
    for (uint32_t i = 0; i < group.count; i++)
      operand.column[group.lanes[i]] |= ARRAY_SHARED;
}

// The records that a group has in a column, which may be overwritten while they are in use.
typedef struct Records {
  uint64_t first;
  const uint64_t *refs; // NULL if they are a series
} Records;

// It may use the spare column.
static inline Records vm_records(const Machine *vm, const uint64_t *column, Group group) {
  if (group.count == 1 || (group.is_row && column_is_series(vm, column, group, 1)))
    return (Records){column[*group.lanes], NULL};
  column_read(vm->spare, column, group);
  return (Records){*vm->spare, vm->spare};
}

static inline void vm_read_field(const Machine *vm, uint64_t *column, Records records, size_t field,
                                 Group group) {
  const uint64_t *cells = vm->heap.cells;
  if (!records.refs)
    column_write(column, cells + record_field(records.first, field), group);
  else
    for (uint32_t i = 0; i < group.count; i++)
      column[group.lanes[i]] = cells[record_field(records.refs[i], field)];
}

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

// A group's scalars or arrays where they lie, if they are packed (see layout.h); else NULL.
static inline uint64_t *vm_packed_in_place(const Machine *vm, Operand operand, Group group) {
  uint64_t *first = &operand.column[*group.lanes];
  if (operand.type->kind == TYPE_SCALAR)
    return group.is_row || group.count == 1 ? first : NULL;
  bool is_packed = !(*first & ARRAY_STRIDED) &&
                   column_is_series(vm, operand.column, group, operand.type->cell_count);
  return is_packed ? vm->heap.cells + ref_index(*first) : NULL;
}

// The element of a tensor or buffer at one lane's indices.
__attribute__((always_inline)) static inline uint64_t *
vm_element(uint64_t *heap, uint64_t ref, const uint32_t *dims, uint32_t rank,
           uint64_t *const *indices, size_t lane) {
  size_t offset = 0;
  if (ref & ARRAY_STRIDED) {
    const Window *window = buffer_window(heap, ref);
    for (uint32_t axis = 0; axis < rank; axis++)
      offset += (size_t)array_clamp(indices[axis][lane], dims[axis] - 1) * window->strides[axis];
  } else {
    for (uint32_t axis = 0; axis < rank; axis++)
      offset = offset * dims[axis] + array_clamp(indices[axis][lane], dims[axis] - 1);
  }
  return heap + ref_index(ref) + offset;
}

// operands.c: between those and packed cells elsewhere.
void vm_gather(const Machine *vm, uint64_t *cells, Operand operand, Group group);
void vm_scatter(const Machine *vm, Operand buffer, const uint64_t *cells, Group group);
// Fills `out` with them, stretched to a type. It may leave a copy in the scratch arena.
void vm_stretch(const Machine *vm, uint64_t *out, const Type *to, Operand operand, Group group);
// Ends the lanes whose cell in the spare column is 0, and gives what a StepRunner does.
uint32_t vm_trap(Machine *vm, Group group, RunEnd end, uint64_t assert_code);

// Makes a copy in the scratch arena if it must.
static inline const uint64_t *vm_packed(const Machine *vm, Operand operand, Group group) {
  uint64_t *cells = vm_packed_in_place(vm, operand, group);
  if (!cells) {
    cells = ARENA_ARRAY(vm->scratch, uint64_t, (size_t)operand.type->cell_count * group.count);
    vm_gather(vm, cells, operand, group);
  }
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
