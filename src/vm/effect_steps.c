// Traps, prints and draws.
#include "src/vm/cell_ops.h"
#include "src/vm/steps.h"

static uint32_t trap_unless(Machine *vm, const uint64_t *passes, Group group, RunEnd end,
                            uint64_t assert_code) {
  Lane trapped[VM_MAX_LANES];
  uint32_t kept = 0;
  for (uint32_t i = 0; i < group.count; i++) {
    Lane lane = group.lanes[i];
    vm->survivors[kept] = trapped[i - kept] = lane;
    kept += passes[lane] != 0;
  }
  if (kept < group.count)
    vm_end_lanes(vm, (Group){trapped, group.count - kept, false}, end, assert_code);
  return kept;
}

uint32_t vm_trap(Machine *vm, Group group, RunEnd end, uint64_t assert_code) {
  return trap_unless(vm, vm->spare, group, end, assert_code);
}

uint32_t vm_run_assert(Machine *vm, const Step *step, Group group) {
  if (group.is_row && step->x[*group.lanes] && column_is_series(vm, step->x, group, 0))
    return group.count;
  return trap_unless(vm, step->x, group, END_ASSERT, step->instr->attrs->code);
}

// Adds an entry to each lane's trace, and gives their packed cells for the caller to fill.
static uint64_t *extend_traces(Machine *vm, Group group, const Type *type, bool is_draw) {
  uint64_t *cells = ARENA_ARRAY(vm->scratch, uint64_t, (size_t)type->cell_count * group.count);
  TraceLink *links = ARENA_ARRAY(vm->scratch, TraceLink, group.count);
  for (size_t i = 0; i < group.count; i++) {
    LaneState *lane = &vm->lanes[group.lanes[i]];
    links[i] = (TraceLink){lane->trace, type, cells + i * type->cell_count, is_draw};
    lane->trace = &links[i];
    lane->trace_count++;
  }
  return cells;
}

uint32_t vm_run_print(Machine *vm, const Step *step, Group group) {
  Operand operand = step_operand(vm, step, 0);
  vm_stretch(vm, extend_traces(vm, group, operand.type, false), operand.type, operand, group);
  return group.count;
}

static uint64_t draw(Rng *stream, Elem elem) {
  uint64_t bits = rng_next(stream);
  if (elem_is_float(elem))
    return cell_rounded(elem, (double)(bits >> 56) / 256);
  return elem == ELEM_BOOL ? bits & 1 : cell_wrap(elem, bits);
}

uint32_t vm_run_rand(Machine *vm, const Step *step, Group group) {
  Operand result = step_result(vm, step);
  uint64_t *cells = extend_traces(vm, group, result.type, true), *next = cells;
  for (const Lane *lane = group.lanes; lane < group.lanes + group.count; lane++)
    for (uint32_t k = 0; k < result.type->cell_count; k++)
      *next++ = draw(&vm->lanes[*lane].stream, result.type->elem);
  if (result.type->kind == TYPE_SCALAR) {
    column_write(result.column, cells, group);
  } else {
    uint32_t index = vm_take_arrays(vm, result.type, group);
    memcpy(vm->heap.cells + index, cells, (size_t)(next - cells) * sizeof *cells);
    vm_give_arrays(vm, result, index, group);
  }
  return group.count;
}
