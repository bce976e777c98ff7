// The ops on tensors and buffers, other than views and element-wise ops.
#include "src/vm/steps.h"

uint32_t vm_run_const(Machine *vm, const Step *step, Group group) {
  uint64_t *made = step->x;
  if (!*made) {
    size_t count = step_result(vm, step).type->cell_count;
    uint32_t index = heap_take(&vm->heap, count);
    memcpy(vm->heap.cells + index, step->instr->attrs->cells, count * sizeof(uint64_t));
    *made = index | ARRAY_SHARED | ARRAY_CONSTANT;
  }
  column_write_series(vm, step->out, group, *made, 0);
  return group.count;
}

uint32_t vm_run_share(Machine *vm, const Step *step, Group group) {
  column_share((Operand){step->x, vm->places[*step->instr->inputs].type}, group);
  return group.count;
}

static ArrayOp array_op_of(const Machine *vm, const Step *step, uint32_t operand_count,
                           Group group) {
  return (ArrayOp){.kernels = vm->kernels,
                   .kind = step->instr->kind,
                   .attrs = step->instr->attrs,
                   .result = step_result(vm, step).type,
                   .operand_count = operand_count,
                   .lane_count = group.count};
}

// Gives the op its types, and the packed cells of its operands from `first` on.
static const uint64_t **pack_operands(const Machine *vm, const Step *step, ArrayOp *op,
                                      uint32_t first, Group group) {
  const Type **types = ARENA_ARRAY(vm->scratch, const Type *, op->operand_count);
  const uint64_t **cells = ARENA_ARRAY(vm->scratch, const uint64_t *, op->operand_count);
  for (uint32_t k = 0; k < op->operand_count; k++) {
    Operand operand = step_operand(vm, step, k);
    types[k] = operand.type;
    cells[k] = k < first ? NULL : vm_packed(vm, operand, group);
  }
  op->types = types;
  return cells;
}

static size_t largest_array(const Machine *vm, const Step *step) {
  const Instr *instr = step->instr;
  return max_u64(max_u64(vm->places[*instr->inputs].type->cell_count,
                         vm->places[instr_last_input(instr)].type->cell_count),
                 vm->places[instr->output].type->cell_count);
}

uint32_t vm_run_array_op(Machine *vm, const Step *step, Group group) {
  Operand result = step_result(vm, step);
  bool is_scalar = result.type->kind == TYPE_SCALAR;
  for (Group rest = group; rest.count;) {
    Group some = group_take(&rest, largest_array(vm, step));
    uint32_t index = is_scalar ? 0 : vm_take_arrays(vm, result.type, some);
    ArenaMark mark = arena_mark(vm->scratch);
    ArrayOp op = array_op_of(vm, step, step->instr->input_count, some);
    const uint64_t **cells = pack_operands(vm, step, &op, 0, some);
    array_compute(vm->scratch, &op, cells, is_scalar ? vm->spare : vm->heap.cells + index);
    if (is_scalar)
      column_write(result.column, vm->spare, some);
    else
      vm_give_arrays(vm, result, index, some);
    arena_release(vm->scratch, mark);
  }
  return group.count;
}

// The ops that copy or stretch their first operand.
uint32_t vm_run_copy(Machine *vm, const Step *step, Group group) {
  Operand result = step_result(vm, step);
  uint32_t index = vm_take_arrays(vm, result.type, group);
  ArenaMark mark = arena_mark(vm->scratch);
  vm_stretch(vm, vm->heap.cells + index, result.type, step_operand(vm, step, 0), group);
  vm_give_arrays(vm, result, index, group);
  arena_release(vm->scratch, mark);
  return group.count;
}

static void concat_items(Machine *vm, const Step *step, const Type *item, uint32_t count,
                         Group group) {
  Operand result = step_result(vm, step);
  uint32_t index = vm_take_arrays(vm, result.type, group);
  ArenaMark mark = arena_mark(vm->scratch);
  ArrayOp op = array_op_of(vm, step, count, group);
  const Type **types = ARENA_ARRAY(vm->scratch, const Type *, count);
  const uint64_t **cells = ARENA_ARRAY(vm->scratch, const uint64_t *, count);
  for (uint32_t k = 0; k < count; k++) {
    for (const Lane *lane = group.lanes; lane < group.lanes + group.count; lane++)
      vm->spare[*lane] = vm->heap.cells[heap_list(&vm->heap, step->x[*lane])->items + k];
    types[k] = item;
    cells[k] = vm_packed(vm, (Operand){vm->spare, item}, group);
  }
  op.types = types;
  array_compute(vm->scratch, &op, cells, vm->heap.cells + index);
  vm_give_arrays(vm, result, index, group);
  arena_release(vm->scratch, mark);
}

uint32_t vm_run_concat_list(Machine *vm, const Step *step, Group group) {
  const Type *item = type_get(vm->p->types, step_operand(vm, step, 0).type->members[0]);
  uint32_t cells = step_result(vm, step).type->cell_count, count = cells / item->cell_count;
  for (const Lane *lane = group.lanes; lane < group.lanes + group.count; lane++)
    vm->spare[*lane] = heap_list(&vm->heap, step->x[*lane])->length >= count;
  uint32_t left = vm_trap(vm, group, END_LIST_INDEX, 0);
  for (Group rest = left < group.count ? (Group){vm->survivors, left, false} : group; rest.count;)
    concat_items(vm, step, item, count, group_take(&rest, cells));
  return left;
}

// Gives a column of tensors that an insert may overwrite: its operands, or else copies of them.
static const uint64_t *own_tensors(Machine *vm, const Step *step, Group group) {
  uint64_t marks = step->donor ? 0 : ARRAY_SHARED;
  for (uint32_t i = 0; i < group.count; i++)
    marks |= step->x[group.lanes[i]];
  if (!(marks & ARRAY_SHARED))
    return step->x;
  Step copy = *step;
  copy.out = vm->spare;
  vm_run_copy(vm, &copy, group);
  return vm->spare;
}

__attribute__((always_inline)) static inline void
access_elements(const Machine *vm, const Step *step, const uint64_t *arrays, const Shape *shape,
                uint32_t rank, Group group) {
  bool writes = step->instr->input_count > rank + 1;
  uint64_t *heap = vm->heap.cells, *out = step->out, *const *indices = step->operands + 1 + writes;
  const uint64_t *values = step->operands[1];
  const Lane *end = group.lanes + group.count;
  for (const Lane *lane = group.lanes; !writes && lane < end; lane++)
    out[*lane] = *vm_element(heap, arrays[*lane], shape->dims, rank, indices, *lane);
  for (const Lane *lane = group.lanes; writes && lane < end; lane++) {
    *vm_element(heap, arrays[*lane], shape->dims, rank, indices, *lane) = values[*lane];
    out[*lane] = arrays[*lane];
  }
}

// load, store, extract and insert.
uint32_t vm_run_element(Machine *vm, const Step *step, Group group) {
  const Shape *shape = &step_operand(vm, step, 0).type->shape;
  const uint64_t *arrays = step->instr->kind == OP_INSERT ? own_tensors(vm, step, group) : step->x;
  if (shape->rank == 1)
    access_elements(vm, step, arrays, shape, 1, group);
  else if (shape->rank == 2)
    access_elements(vm, step, arrays, shape, 2, group);
  else
    access_elements(vm, step, arrays, shape, shape->rank, group);
  return group.count;
}

// extract_slice and insert_slice.
uint32_t vm_run_block(Machine *vm, const Step *step, Group group) {
  Operand result = step_result(vm, step);
  bool inserts = step->instr->kind == OP_INSERT_SLICE;
  const uint64_t *tensors = inserts ? own_tensors(vm, step, group) : step->x;
  uint32_t index = inserts ? 0 : vm_take_arrays(vm, result.type, group), starts[VM_MAX_LANES];
  for (uint32_t i = 0; i < group.count; i++)
    starts[i] = ref_index(tensors[group.lanes[i]]);
  ArenaMark mark = arena_mark(vm->scratch);
  ArrayOp op = array_op_of(vm, step, step->instr->input_count, group);
  const uint64_t **cells = pack_operands(vm, step, &op, 1, group);
  array_access_block(&op, cells, vm->heap.cells, starts, inserts ? NULL : vm->heap.cells + index);
  arena_release(vm->scratch, mark);
  if (inserts)
    kernels_sparse[KERNEL_same](result.column, tensors, tensors, group.lanes, group.count);
  else
    vm_give_arrays(vm, result, index, group);
  return group.count;
}

// Stretches the source to the target's shape. A buffer is copied aside, since the two may overlap.
static const uint64_t *source_values(Machine *vm, Operand source, const Type *type, Group group) {
  if (source.type->kind == TYPE_TENSOR && source.type->cell_count == type->cell_count)
    return vm_packed(vm, source, group);
  uint64_t *values = ARENA_ARRAY(vm->scratch, uint64_t, (size_t)type->cell_count * group.count);
  vm_stretch(vm, values, type, source, group);
  return values;
}

static void write_buffers(Machine *vm, const Instr *instr, Operand target, Operand source,
                          Group group) {
  const Type *type = target.type;
  size_t count = (size_t)type->cell_count * group.count;
  bool is_packed = vm_is_packed(vm, target, group);
  if (is_packed && instr->kind != OP_INPLACE && source.type->kind != TYPE_BUFFER) {
    vm_stretch(vm, vm_first_cell(vm, target, group), type, source, group);
    return;
  }
  const uint64_t *values = source_values(vm, source, type, group);
  if (instr->kind == OP_INPLACE) {
    uint64_t *cells = is_packed ? vm_first_cell(vm, target, group) : vm_packed(vm, target, group);
    KernelId combine = kernel_for(instr->attrs->combine, type->elem, type->elem);
    vm->kernels->dense[combine](cells, cells, values, count);
    values = cells;
  } else if (is_packed) {
    memcpy(vm_first_cell(vm, target, group), values, count * sizeof *values);
  }
  if (!is_packed)
    vm_scatter(vm, target, values, group);
}

// inplace, fill and copy_into.
uint32_t vm_run_write(Machine *vm, const Step *step, Group group) {
  Operand target = step_operand(vm, step, 0), source = step_operand(vm, step, 1);
  for (Group rest = group; rest.count;) {
    ArenaMark mark = arena_mark(vm->scratch);
    write_buffers(vm, step->instr, target, source, group_take(&rest, target.type->cell_count));
    arena_release(vm->scratch, mark);
  }
  return group.count;
}
