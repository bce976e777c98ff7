// The steps that handle objects or effects, and what they share.
#ifndef VM_STEPS_H
#define VM_STEPS_H

#include "src/vm/operands.h"

// record_steps.c, list_steps.c
StepRunner vm_run_build, vm_run_read, vm_run_ref_write;
StepRunner vm_run_list, vm_run_list_len, vm_run_list_append, vm_run_list_access;
// array_steps.c, view_steps.c
StepRunner vm_run_const, vm_run_array_op, vm_run_copy, vm_run_concat_list, vm_run_write;
StepRunner vm_run_element, vm_run_block, vm_run_view, vm_run_view_reshape;
StepRunner vm_run_share; // marks the tensors in `x` as shared
// effect_steps.c
StepRunner vm_run_assert, vm_run_print, vm_run_rand;
// Ends the lanes whose cell in the spare column is 0, and gives what a StepRunner does.
uint32_t vm_trap(Machine *vm, Group group, RunEnd end, uint64_t assert_code);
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

#endif
