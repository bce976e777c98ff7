// A lane that runs alone. It needs no loops and no lists, so one jump takes it from step to step.
#include "src/vm/cell_ops.h"
#include "src/vm/schedule.h"

#define LANE_INLINE __attribute__((always_inline)) static inline

LANE_INLINE void push(Machine *vm, Stack *stack, size_t lane, uint64_t cell) {
  stack_push(vm, stack, (Group){&(Lane){(Lane)lane}, 1, false}, NULL, cell);
}

static inline uint64_t pop(const Machine *vm, Stack *stack, size_t lane) {
  return stack->cells[stack->ends[lane] -= vm->row];
}

LANE_INLINE BlockId choose(Machine *vm, const Code *code, size_t lane) {
  uint64_t subject = code->x[lane];
  Way way = vm_way(vm->p, code->exit, vm_key(code->exit, subject));
  for (uint32_t k = 0; k < way.bound.count; k++) {
    const Place *place = &vm->places[way.bound.at[k]];
    if (place->stack)
      push(vm, place->stack, lane, place->column[lane]);
    place->column[lane] = vm->heap.cells[record_field(subject, k)];
  }
  return way.block;
}

LANE_INLINE uint64_t *element(const Machine *vm, const Step *step, size_t first_index,
                              size_t lane) {
  const Shape *shape = &step_operand(vm, step, 0).type->shape;
  return vm_element(vm->heap.cells, step->x[lane], shape->dims, shape->rank,
                    step->operands + first_index, lane);
}

static void end_lane(Machine *vm, Group group, RunEnd end, uint64_t fuel_left) {
  vm->spent[*group.lanes] = vm->fuel - fuel_left;
  vm_end_lanes(vm, group, end, 0);
}

void vm_run_lane(Machine *vm, Lane lane, BlockId block) {
  const Group group = {&lane, 1, false};
  const size_t at = lane;
  uint64_t fuel = vm->fuel - vm->spent[at];
next_block:;
  const Code *code = vm_code(vm, block);
  if (vm_should_collect(vm))
    vm_collect(vm);
  if (UNLIKELY(__builtin_sub_overflow(fuel, code->cost, &fuel))) {
    end_lane(vm, group, END_OUT_OF_FUEL, 0);
    return;
  }
  for (const Step *step = code->steps;; step++)
    switch (step->action) {
#define KERNEL(name, type, result)                                                                 \
  case KERNEL_##name: {                                                                            \
    __attribute__((unused)) const Elem e = type;                                                   \
    __attribute__((unused)) uint64_t x = step->x[at], y = step->y[at];                             \
    step->out[at] = (result);                                                                      \
    break;                                                                                         \
  }
#include "src/vm/kernels.def"
    case ACTION_SELECT:
      step->out[at] = pick_if(step->x[at], step->operands[1][at], step->y[at]);
      break;
    case ACTION_SPILL:
      push(vm, step->stack, at, step->out[at]);
      break;
    case ACTION_RELOAD:
      step->out[at] = pop(vm, step->stack, at);
      break;
    case ACTION_READ_FIELD:
      step->out[at] = vm->heap.cells[record_field(step->x[at], step->instr->attrs->index)];
      break;
    case ACTION_WRITE_REF:
      vm->heap.cells[ref_index(step->x[at])] = step->y[at];
      break;
    case ACTION_LOAD:
      step->out[at] = *element(vm, step, 1, at);
      break;
    case ACTION_STORE:
      *element(vm, step, 2, at) = step->operands[1][at];
      break;
    case ACTION_ASSERT:
      if (LIKELY(step->x[at]))
        break;
      __attribute__((fallthrough));
    case ACTION_RUN:
      if (UNLIKELY(!step->run(vm, step, group)))
        return;
      break;
    case ACTION_BRANCH:
      block = kernel_test(code->test, code->x, code->y, at) ? code->next : code->otherwise;
      goto next_block;
    case ACTION_CALL:
      if (UNLIKELY(vm_is_too_deep(vm, (Lane)at))) {
        end_lane(vm, group, END_TOO_DEEP, fuel);
        return;
      }
      push(vm, &vm->returns, at, code->return_address);
      block = code->next ? code->next : choose(vm, code, at);
      goto next_block;
    case ACTION_CHOOSE:
      block = choose(vm, code, at);
      goto next_block;
    case ACTION_GOTO:
    case ACTION_RETURN:
      block = step->action == ACTION_GOTO ? code->next : (BlockId)pop(vm, &vm->returns, at);
      if (LIKELY(block))
        goto next_block;
      end_lane(vm, group, END_RETURNED, fuel);
      return;
    default:
      __builtin_unreachable();
    }
}
