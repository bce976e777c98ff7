// Groups. A lane's program counter is the block in whose group it waits. The earliest block
// with a group runs next, so lanes that part at a branch or leave a loop wait for the others.
#include "src/vm/schedule.h"

enum {
  LEAST_DENSE = 2,     // lanes
  UNCOUNTED_SHARE = 8, // fuel is not counted until a lane may have used this part of it
};

static void add_ready(Scheduler *s, BlockId block) {
  uint32_t at = s->ready_count++;
  for (; at && s->ready[(at - 1) / 2] > block; at = (at - 1) / 2)
    s->ready[at] = s->ready[(at - 1) / 2];
  s->ready[at] = block;
}

static BlockId take_ready(Scheduler *s) {
  BlockId first = s->ready[0], last = s->ready[--s->ready_count];
  uint32_t at = 0;
  for (uint32_t child = 1; child < s->ready_count; at = child, child = 2 * at + 1) {
    child += child + 1 < s->ready_count && s->ready[child + 1] < s->ready[child];
    if (last < s->ready[child])
      break;
    s->ready[at] = s->ready[child];
  }
  s->ready[at] = last;
  return first;
}

static inline Lane *new_list(Scheduler *s) {
  return s->free_lists.count ? VEC_POP(&s->free_lists)
                             : ARENA_ARRAY(s->vm->scratch, Lane, s->vm->lane_count);
}

static inline void free_list(Scheduler *s, Lane *lanes) {
  VEC_PUSH(s->vm->scratch, &s->free_lists, lanes);
}

static void end_group(Machine *vm, Group group, RunEnd end) {
  for (uint32_t i = 0; i < group.count; i++)
    vm_end_lane(vm, group.lanes[i], end, 0);
}

// Takes over the group's list. Block 0 is the return address of the first call.
static inline void send(Scheduler *s, Group group, BlockId block) {
  Group *waiting = &s->vm->codes[block].waiting;
  if (!block) {
    end_group(s->vm, group, END_RETURNED);
  } else if (waiting->count) {
    memcpy(waiting->lanes + waiting->count, group.lanes, group.count * sizeof(Lane));
    waiting->count += group.count;
  } else if (group.count) {
    *waiting = group;
    add_ready(s, block);
    return;
  }
  free_list(s, group.lanes);
}

static inline void send_lane(Scheduler *s, Lane lane, BlockId block) {
  Group *waiting = &s->vm->codes[block].waiting;
  if (!waiting->count) {
    if (!block) {
      vm_end_lane(s->vm, lane, END_RETURNED, 0);
      return;
    }
    waiting->lanes = new_list(s);
    add_ready(s, block);
  }
  waiting->lanes[waiting->count++] = lane;
}

// Pushes each lane's cell of `column`, or `cell` if there is no column.
__attribute__((always_inline)) static inline void
push_group(Machine *vm, Stack *stack, Group group, const uint64_t *column, uint64_t cell) {
  uint32_t row = vm->row, capacity = stack->capacity, *ends = stack->ends;
  uint64_t *cells = stack->cells;
  for (uint32_t i = 0; i < group.count; i++) {
    Lane lane = group.lanes[i];
    uint32_t end = ends[lane];
    if (UNLIKELY(end >= capacity)) {
      vm_grow_stack(vm, stack);
      capacity = stack->capacity;
      cells = stack->cells;
    }
    cells[end] = column ? column[lane] : cell;
    ends[lane] = end + row;
  }
}

static void pop_group(const Machine *vm, const Stack *stack, Group group, uint64_t *column) {
  uint32_t row = vm->row, *ends = stack->ends;
  const uint64_t *cells = stack->cells;
  for (uint32_t i = 0; i < group.count; i++)
    column[group.lanes[i]] = cells[ends[group.lanes[i]] -= row];
}

// When no lane waits elsewhere, scalar steps sweep whole columns with vector instructions.
static uint32_t run_steps(Machine *vm, const Code *code, const Step *step, Group group) {
  bool is_dense =
      group.count == vm->running && group.count >= max_u64(LEAST_DENSE, vm->lane_count / 2);
  for (; step < code->steps_end; step++)
    switch (step->action) {
    case ACTION_KERNEL:
      if (is_dense)
        vm->kernels->dense[step->kernel](step->out, step->x, step->y, vm->lane_count);
      else
        kernels_sparse[step->kernel](step->out, step->x, step->y, group.lanes, group.count);
      break;
    case ACTION_SELECT:
      if (is_dense)
        vm->kernels->select(step->out, step->x, step->y, step->z, vm->lane_count);
      for (uint32_t i = 0; !is_dense && i < group.count; i++)
        step->out[group.lanes[i]] = (step->x[group.lanes[i]] ? step->y : step->z)[group.lanes[i]];
      break;
    case ACTION_SPILL:
      push_group(vm, step->stack, group, step->out, 0);
      break;
    case ACTION_RELOAD:
      pop_group(vm, step->stack, group, step->out);
      break;
    case ACTION_RUN:
      group.count = step->run(vm, step, group);
      break;
    }
  return group.count;
}

// Parts a group without a branch for the processor to guess.
__attribute__((always_inline)) static inline void part(Scheduler *s, const Code *code, Group group,
                                                       Test test) {
  const uint64_t *x = code->x, *y = code->y;
  Lane *others = new_list(s);
  size_t kept = 0;
  for (size_t i = 0; i < group.count; i++) {
    Lane lane = group.lanes[i];
    group.lanes[kept] = others[i - kept] = lane;
    kept += kernel_test(test, x, y, lane);
  }
  send(s, (Group){group.lanes, (uint32_t)kept}, code->next);
  send(s, (Group){others, group.count - (uint32_t)kept}, code->otherwise);
}

static void run_branch(Scheduler *s, const Code *code, Group group) {
  if (code->test == TEST_LESS)
    part(s, code, group, TEST_LESS);
  else if (code->test == TEST_EQUAL)
    part(s, code, group, TEST_EQUAL);
  else
    part(s, code, group, TEST_NONZERO);
}

static void run_choice(Scheduler *s, BlockId block, Group group) {
  for (uint32_t i = 0; i < group.count; i++)
    send_lane(s, group.lanes[i], vm_choose(s->vm, block, group.lanes[i]));
  free_list(s, group.lanes);
}

static uint32_t drop_too_deep(Machine *vm, Group group) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < group.count; i++)
    if (vm_is_too_deep(vm, group.lanes[i]))
      vm_end_lane(vm, group.lanes[i], END_TOO_DEEP, 0);
    else
      group.lanes[kept++] = group.lanes[i];
  return kept;
}

static void run_call(Scheduler *s, BlockId block, Group group) {
  Machine *vm = s->vm;
  const Code *code = &vm->codes[block];
  if (code->return_address) {
    if (UNLIKELY(vm->returns.capacity >= (uint64_t)VM_MAX_DEPTH * vm->row))
      group.count = drop_too_deep(vm, group);
    push_group(vm, &vm->returns, group, NULL, code->return_address);
  }
  if (code->next)
    send(s, group, code->next);
  else
    run_choice(s, block, group);
}

// Each round takes out the lanes that go where the first does. Few rounds are usual.
static void run_return(Scheduler *s, Group group) {
  enum { ROUNDS = 3 };
  uint64_t *addresses = s->vm->sink;
  pop_group(s->vm, &s->vm->returns, group, addresses);
  for (uint32_t round = 0; group.count && round < ROUNDS; round++) {
    uint64_t address = addresses[group.lanes[0]];
    Lane *taken = new_list(s);
    size_t left = 0;
    for (size_t i = 0; i < group.count; i++) {
      Lane lane = group.lanes[i];
      group.lanes[left] = taken[i - left] = lane;
      left += addresses[lane] != address;
    }
    send(s, (Group){taken, group.count - (uint32_t)left}, (BlockId)address);
    group.count = (uint32_t)left;
  }
  for (uint32_t i = 0; i < group.count; i++)
    send_lane(s, group.lanes[i], (BlockId)addresses[group.lanes[i]]);
  free_list(s, group.lanes);
}

static uint32_t charge(Machine *vm, Group group, uint64_t cost) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < group.count; i++)
    if (UNLIKELY((vm->spent[group.lanes[i]] += cost) > vm->fuel))
      vm_end_lane(vm, group.lanes[i], END_OUT_OF_FUEL, 0);
    else
      group.lanes[kept++] = group.lanes[i];
  return kept;
}

static void run_from(Scheduler *s, BlockId block, const Step *step, Group group) {
  const Code *code = &s->vm->codes[block];
  group.count = run_steps(s->vm, code, step, group);
  switch (code->exit) {
  case EXIT_GOTO:
  case EXIT_HALT:
    send(s, group, code->next);
    break;
  case EXIT_BRANCH:
    run_branch(s, code, group);
    break;
  case EXIT_SWITCH:
  case EXIT_MATCH:
    run_choice(s, block, group);
    break;
  case EXIT_CALL:
    run_call(s, block, group);
    break;
  case EXIT_RETURN:
    run_return(s, group);
    break;
  }
}

void vm_send_lane(Scheduler *s, Lane lane, BlockId block) {
  send_lane(s, lane, block);
}

void vm_finish_block(Scheduler *s, BlockId block, const Step *step, Group group) {
  group.lanes = memcpy(new_list(s), group.lanes, group.count * sizeof(Lane));
  run_from(s, block, step, group);
}

static void run_group(Scheduler *s, BlockId block, Group group) {
  Machine *vm = s->vm;
  const Code *code = vm_enter(vm, block);
  s->clock += code->cost;
  if (UNLIKELY(s->clock > vm->fuel / UNCOUNTED_SHARE))
    group.count = charge(vm, group, code->cost);
  run_from(s, block, code->steps, group);
}

void vm_schedule(Machine *vm) {
  Scheduler s = {.vm = vm, .ready = ARENA_ARRAY(vm->scratch, BlockId, vm->lane_count)};
  s.clock = vm->stressed ? vm->fuel : 0;
  s.numbers = new_list(&s);
  for (uint32_t lane = 0; lane < vm->lane_count; lane++)
    s.numbers[lane] = (Lane)lane;
  vm_run_range(&s, (Range){0, vm->lane_count, vm->p->routines.at[vm->p->main].entry, 0});
  while (s.ranges.count)
    vm_run_range(&s, VEC_POP(&s.ranges));
  while (s.ready_count) {
    BlockId block = take_ready(&s);
    Group group = vm->codes[block].waiting;
    vm->codes[block].waiting.count = 0;
    if (vm->running == 1)
      vm_run_range(&s, (Range){group.lanes[0], 1, block, vm->spent[group.lanes[0]]});
    else
      run_group(&s, block, group);
  }
}
