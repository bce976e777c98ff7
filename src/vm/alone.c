// The last lane of a batch, which needs no groups and no scheduler.
#include "src/vm/machine.h"

// Tells whether the lane goes on.
static inline bool run_steps(Machine *vm, const Code *code, Lane lane) {
  for (const Step *step = code->steps; step < code->steps_end; step++)
    if (step->action == ACTION_KERNEL) {
      step->out[lane] = kernels_cell[step->kernel](step->x[lane], step->y[lane]);
    } else if (step->action == ACTION_SPILL) {
      stack_push(vm, step->stack, lane, step->out[lane]);
    } else if (step->action == ACTION_RELOAD) {
      step->out[lane] = stack_pop(vm, step->stack, lane);
    } else if (step->action == ACTION_SELECT) {
      step->out[lane] = step->x[lane] ? step->y[lane] : step->z[lane];
    } else if (!step->run(vm, step, (Group){&(Lane){lane}, 1})) {
      return false;
    }
  return true;
}

void vm_run_alone(Machine *vm, BlockId block, Lane lane) {
  RunEnd end = END_RETURNED;
  uint64_t spent = vm->spent[lane];
  while (block) {
    const Code *code = vm_enter(vm, block);
    if (UNLIKELY((spent += code->cost) > vm->fuel)) {
      end = END_OUT_OF_FUEL;
      break;
    }
    if (!run_steps(vm, code, lane))
      return;
    if (code->exit == EXIT_BRANCH) {
      block = vm_test(code->test, code->x, code->y, lane) ? code->next : code->otherwise;
    } else if (code->exit == EXIT_RETURN) {
      block = (BlockId)stack_pop(vm, &vm->returns, lane);
    } else if (code->exit == EXIT_GOTO || code->exit == EXIT_HALT) {
      block = code->next;
    } else {
      if (code->return_address) {
        if (UNLIKELY(vm_is_too_deep(vm, lane))) {
          end = END_TOO_DEEP;
          break;
        }
        stack_push(vm, &vm->returns, lane, code->return_address);
      }
      block = code->exit == EXIT_CALL && code->next ? code->next : vm_choose(vm, block, lane);
    }
  }
  vm->spent[lane] = spent;
  vm_end_lane(vm, lane, end, 0);
}
