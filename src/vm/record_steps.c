// Tuples, refs, sums and closures.
#include "src/vm/steps.h"

// tuple, ref_new, construct and closure.
uint32_t vm_run_build(Machine *vm, const Step *step, Group group) {
  const Instr *instr = step->instr;
  uint64_t tag = instr->kind == OP_CONSTRUCT ? instr->attrs->constructor : instr->closure;
  uint32_t index = heap_take_aligned(&vm->heap, (size_t)instr->input_count * group.count);
  for (uint32_t k = 0; k < instr->input_count; k++) {
    column_share(step_operand(vm, step, k), group);
    column_read(vm->heap.cells + index + (size_t)k * group.count, step->operands[k], group);
  }
  column_write_series(vm, step->out, group, record_ref(index, group.count, tag), 1);
  return group.count;
}

// project and ref_read.
uint32_t vm_run_read(Machine *vm, const Step *step, Group group) {
  const uint64_t *cells = vm->heap.cells, *records = step->x;
  uint64_t *out = step->out, field = step->instr->attrs->index;
  if (group.is_row && column_is_series(vm, records, group, 1))
    column_write(out, cells + record_field(records[*group.lanes], field), group);
  else
    for (const Lane *lane = group.lanes; lane < group.lanes + group.count; lane++)
      out[*lane] = cells[record_field(records[*lane], field)];
  return group.count;
}

uint32_t vm_run_ref_write(Machine *vm, const Step *step, Group group) {
  uint64_t *cells = vm->heap.cells;
  column_share(step_operand(vm, step, 1), group);
  if (group.is_row && column_is_series(vm, step->x, group, 1))
    column_read(cells + ref_index(step->x[*group.lanes]), step->y, group);
  else
    for (const Lane *lane = group.lanes; lane < group.lanes + group.count; lane++)
      cells[ref_index(step->x[*lane])] = step->y[*lane];
  return group.count;
}
