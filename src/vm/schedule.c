// Groups. A lane's program counter is the block in whose group it waits. The earliest such block of
// the latest routine runs next. So lanes that part at a branch, leave a loop or return from a call
// wait for the others, since lowering puts a routine after the one that first calls it.
#include "src/vm/schedule.h"

enum {
  LEAST_DENSE = 2,     // lanes
  UNCOUNTED_SHARE = 8, // fuel is not counted until a lane may have used this part of it
};

static void add_ready(Scheduler *s, BlockId block) {
  uint64_t turn = (uint64_t)~s->vm->p->blocks.at[block].routine << 32 | block;
  uint32_t at = s->ready_count++;
  for (; at && s->ready[(at - 1) / 2] > turn; at = (at - 1) / 2)
    s->ready[at] = s->ready[(at - 1) / 2];
  s->ready[at] = turn;
}

static BlockId take_ready(Scheduler *s) {
  uint64_t first = s->ready[0], last = s->ready[--s->ready_count];
  uint32_t at = 0;
  for (uint32_t child = 1; child < s->ready_count; at = child, child = 2 * at + 1) {
    child += child + 1 < s->ready_count && s->ready[child + 1] < s->ready[child];
    if (last < s->ready[child])
      break;
    s->ready[at] = s->ready[child];
  }
  s->ready[at] = last;
  return (BlockId)first;
}

static inline Lane *new_list(Scheduler *s) {
  return s->free_lists.count ? VEC_POP(&s->free_lists)
                             : ARENA_ARRAY(s->vm->scratch, Lane, s->vm->lane_count);
}

static inline void free_list(Scheduler *s, Lane *lanes) {
  VEC_PUSH(s->vm->scratch, &s->free_lists, lanes);
}

// Takes over the group's list. Block 0 is the return address of the first call.
static inline void send(Scheduler *s, Group group, BlockId block) {
  Group *waiting = &s->vm->codes[block].waiting;
  if (!block) {
    vm_end_lanes(s->vm, group, END_RETURNED, 0);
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

static void pop_group(const Machine *vm, const Stack *stack, Group group, uint64_t *column) {
  uint32_t row = vm->row, *ends = stack->ends;
  const uint64_t *cells = stack->cells;
  for (uint32_t i = 0; i < group.count; i++)
    column[group.lanes[i]] = cells[ends[group.lanes[i]] -= row];
}

// When no lane waits elsewhere, scalar steps sweep whole columns with vector instructions.
static uint32_t run_steps(Scheduler *s, const Code *code, const Step *step, Group group) {
  Machine *vm = s->vm;
  bool is_dense =
      group.count == vm->running && group.count >= max_u64(LEAST_DENSE, vm->lane_count / 2);
  group.is_row = is_dense && group.count == vm->lane_count;
  if (group.is_row)
    memcpy(group.lanes, s->numbers, group.count * sizeof(Lane));
  for (; step < code->steps_end && group.count; step++)
    if (step->action < KERNEL_COUNT) {
      if (is_dense)
        vm->kernels->dense[step->action](step->out, step->x, step->y, vm->lane_count);
      else
        kernels_sparse[step->action](step->out, step->x, step->y, group.lanes, group.count);
    } else if (step->action >= ACTION_RUN) {
      uint32_t left = step->run(vm, step, group);
      if (UNLIKELY(left < group.count))
        group = (Group){memcpy(group.lanes, vm->survivors, left * sizeof(Lane)), left, false};
    } else if (step->action == ACTION_SPILL) {
      stack_push(vm, step->stack, group, step->out, 0);
    } else if (step->action == ACTION_RELOAD) {
      pop_group(vm, step->stack, group, step->out);
    } else if (is_dense) {
      vm->kernels->select(step->out, step->x, step->operands[1], step->y, vm->lane_count);
    } else {
      for (const Lane *lane = group.lanes; lane < group.lanes + group.count; lane++)
        step->out[*lane] = pick_if(step->x[*lane], step->operands[1][*lane], step->y[*lane]);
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
  send(s, (Group){group.lanes, (uint32_t)kept, false}, code->next);
  send(s, (Group){others, group.count - (uint32_t)kept, false}, code->otherwise);
}

static void run_branch(Scheduler *s, const Code *code, Group group) {
  if (code->test == TEST_LESS)
    part(s, code, group, TEST_LESS);
  else if (code->test == TEST_EQUAL)
    part(s, code, group, TEST_EQUAL);
  else
    part(s, code, group, TEST_NONZERO);
}

// Takes out the lanes that have the key of the last one, as a new list. Few rounds are usual, and
// later ones take that lane alone, so that the time stays linear.
static Group take_alike(Scheduler *s, Group *group, uint32_t round) {
  enum { FULL_ROUNDS = 8 };
  const uint64_t *keys = s->keys;
  Lane *lanes = group->lanes, *taken = new_list(s);
  size_t count = group->count, first = round < FULL_ROUNDS ? 0 : count - 1, left = first;
  uint64_t key = keys[lanes[count - 1]];
  for (size_t i = first; i < count; i++) {
    Lane lane = lanes[i];
    lanes[left] = taken[i - left] = lane;
    left += keys[lane] != key;
  }
  group->count = (uint32_t)left;
  return (Group){taken, (uint32_t)(count - left), false};
}

static void run_choice(Scheduler *s, const Code *code, Group group) {
  Machine *vm = s->vm;
  const Exit exit = *code->exit;
  const uint64_t *subjects = code->x;
  for (const Lane *lane = group.lanes; lane < group.lanes + group.count; lane++)
    s->keys[*lane] = vm_key(&exit, subjects[*lane]);
  for (uint32_t round = 0; group.count; round++) {
    Group alike = take_alike(s, &group, round);
    Way way = vm_way(vm->p, &exit, s->keys[*alike.lanes]);
    Records records = vm_records(vm, subjects, alike);
    for (uint32_t k = 0; k < way.bound.count; k++) {
      const Place *place = &vm->places[way.bound.at[k]];
      if (place->stack)
        stack_push(vm, place->stack, alike, place->column, 0);
      vm_read_field(vm, place->column, records, k, alike);
    }
    send(s, alike, way.block);
  }
  free_list(s, group.lanes);
}

// Ends the lanes whose cell in the spare column is 0.
static Group drop_lanes(Machine *vm, Group group, RunEnd end) {
  group.count = vm_trap(vm, group, end, 0);
  memcpy(group.lanes, vm->survivors, group.count * sizeof(Lane));
  return group;
}

static void run_call(Scheduler *s, const Code *code, Group group) {
  Machine *vm = s->vm;
  if (UNLIKELY(vm->returns.capacity >= (uint64_t)VM_MAX_DEPTH * vm->row)) {
    for (const Lane *lane = group.lanes; lane < group.lanes + group.count; lane++)
      vm->spare[*lane] = !vm_is_too_deep(vm, *lane);
    group = drop_lanes(vm, group, END_TOO_DEEP);
  }
  stack_push(vm, &vm->returns, group, NULL, code->return_address);
  if (code->next)
    send(s, group, code->next);
  else
    run_choice(s, code, group);
}

static void run_return(Scheduler *s, Group group) {
  pop_group(s->vm, &s->vm->returns, group, s->keys);
  for (uint32_t round = 0; group.count; round++) {
    Group alike = take_alike(s, &group, round);
    send(s, alike, (BlockId)s->keys[*alike.lanes]);
  }
  free_list(s, group.lanes);
}

static Group charge(Machine *vm, Group group, uint64_t cost) {
  bool all_pass = true;
  for (const Lane *lane = group.lanes; lane < group.lanes + group.count; lane++)
    all_pass &= vm->spare[*lane] = (vm->spent[*lane] += cost) <= vm->fuel;
  return all_pass ? group : drop_lanes(vm, group, END_OUT_OF_FUEL);
}

static void run_from(Scheduler *s, const Code *code, const Step *step, Group group) {
  group.count = run_steps(s, code, step, group);
  switch (code->steps_end->action) {
  case ACTION_GOTO:
    send(s, group, code->next);
    break;
  case ACTION_BRANCH:
    run_branch(s, code, group);
    break;
  case ACTION_CHOOSE:
    run_choice(s, code, group);
    break;
  case ACTION_CALL:
    run_call(s, code, group);
    break;
  default:
    run_return(s, group);
  }
}

static Group with_own_list(Scheduler *s, Group group) {
  return (Group){memcpy(new_list(s), group.lanes, group.count * sizeof(Lane)), group.count, false};
}

void vm_finish_block(Scheduler *s, const Code *code, const Step *step, Group group) {
  run_from(s, code, step, with_own_list(s, group));
}

void vm_finish_choice(Scheduler *s, const Code *code, Group group) {
  if (code->exit->kind == EXIT_BRANCH)
    run_branch(s, code, with_own_list(s, group));
  else
    run_choice(s, code, with_own_list(s, group));
}

static void run_group(Scheduler *s, BlockId block, Group group) {
  Machine *vm = s->vm;
  const Code *code = vm_code(vm, block);
  if (vm_should_collect(vm))
    vm_collect(vm);
  s->clock += code->cost;
  if (UNLIKELY(s->clock > vm->fuel / UNCOUNTED_SHARE))
    group = charge(vm, group, code->cost);
  run_from(s, code, code->steps, group);
}

void vm_schedule(Machine *vm, Group all) {
  Scheduler s = {.vm = vm,
                 .ready = ARENA_ARRAY(vm->scratch, uint64_t, all.count),
                 .numbers = all.lanes,
                 .keys = ARENA_ARRAY(vm->scratch, uint64_t, all.count),
                 .clock = vm->stressed ? vm->fuel : 0};
  stack_push(vm, &vm->returns, (Group){all.lanes, 1, false}, NULL, 0);
  BlockId entry = vm->p->routines.at[vm->p->main].entry;
  if (all.count == 1)
    vm_run_lane(vm, 0, entry);
  else
    vm_run_range(&s, (Range){0, all.count, entry, 0});
  while (s.ranges.count)
    vm_run_range(&s, VEC_POP(&s.ranges));
  while (s.ready_count) {
    BlockId block = take_ready(&s);
    Group group = vm->codes[block].waiting;
    vm->codes[block].waiting.count = 0;
    if (vm->running == 1)
      vm_run_lane(vm, *group.lanes, block);
    else
      run_group(&s, block, group);
  }
}
