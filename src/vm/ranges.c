// Ranges. Lanes that are side by side and in step need no lists: every scalar step, push and pop is
// one vector loop, and one lane's return address stands for all. A single lane is a range too, and
// gets a build of this code without the loops.
#include "src/vm/schedule.h"

#define RANGE_INLINE __attribute__((always_inline)) static inline

// In the functions below, `alone` is a constant that tells whether the range has one lane.
RANGE_INLINE void advance(const Machine *vm, Stack *stack, Range r, bool alone, uint32_t distance) {
  if (alone)
    stack->ends[r.first] += distance;
  else
    vm->kernels->advance(stack->ends + r.first, distance, r.count);
}

// These two give the range's part of the row.
RANGE_INLINE uint64_t *push_row(Machine *vm, Stack *stack, Range r, bool alone) {
  uint32_t end = stack->ends[r.first];
  if (UNLIKELY(end >= stack->capacity))
    vm_grow_stack(vm, stack);
  advance(vm, stack, r, alone, vm->row);
  return stack->cells + end;
}

RANGE_INLINE const uint64_t *pop_row(const Machine *vm, Stack *stack, Range r, bool alone) {
  uint32_t end = stack->ends[r.first] - vm->row;
  advance(vm, stack, r, alone, -vm->row);
  return stack->cells + end;
}

RANGE_INLINE void copy_row(uint64_t *to, const uint64_t *from, Range r, bool alone) {
  memcpy(to, from, (alone ? 1 : r.count) * sizeof *to);
}

static void settle_fuel(Machine *vm, Range r) {
  for (uint32_t lane = r.first; lane < r.first + r.count; lane++)
    vm->spent[lane] = r.spent;
}

static void end_range(Machine *vm, Range r, RunEnd end) {
  settle_fuel(vm, r);
  for (uint32_t lane = r.first; lane < r.first + r.count; lane++)
    vm_end_lane(vm, (Lane)lane, end, 0);
}

// Tells whether the range is still whole. After a trap, the other lanes go on as a group.
RANGE_INLINE bool run_steps(Scheduler *s, const Code *code, Range r, bool alone) {
  Machine *vm = s->vm;
  size_t at = r.first;
  for (const Step *step = code->steps; step < code->steps_end; step++)
    if (step->action == ACTION_KERNEL) {
      if (alone)
        step->out[at] = kernels_cell[step->kernel](step->x[at], step->y[at]);
      else
        vm->kernels->dense[step->kernel](step->out + at, step->x + at, step->y + at, r.count);
    } else if (step->action == ACTION_SPILL) {
      copy_row(push_row(vm, step->stack, r, alone), step->out + at, r, alone);
    } else if (step->action == ACTION_RELOAD) {
      copy_row(step->out + at, pop_row(vm, step->stack, r, alone), r, alone);
    } else if (step->action == ACTION_SELECT) {
      if (alone)
        step->out[at] = step->x[at] ? step->y[at] : step->z[at];
      else
        vm->kernels->select(step->out + at, step->x + at, step->y + at, step->z + at, r.count);
    } else {
      Group group = {alone ? &(Lane){(Lane)at} : s->numbers + at, r.count};
      group.count = step->run(vm, step, group);
      if (LIKELY(group.count == r.count))
        continue;
      settle_fuel(vm, r);
      vm_finish_block(s, r.block, step + 1, group);
      return false;
    }
  return true;
}

static void go_on(Scheduler *s, Range r) {
  if (r.count >= LEAST_RANGE) {
    VEC_PUSH(s->vm->scratch, &s->ranges, r);
    return;
  }
  settle_fuel(s->vm, r);
  for (uint32_t lane = r.first; lane < r.first + r.count; lane++)
    vm_send_lane(s, (Lane)lane, r.block);
}

// Asks each lane where it goes. Gives that block if all agree, and else parts the range.
static BlockId choose_each(Scheduler *s, const Code *code, Range r) {
  Range part = r;
  part.count = 0;
  for (uint32_t lane = r.first; lane < r.first + r.count; lane++, part.count++) {
    BlockId next = code->exit != EXIT_BRANCH ? vm_choose(s->vm, r.block, (Lane)lane)
                   : kernel_test(code->test, code->x, code->y, lane) ? code->next
                                                                     : code->otherwise;
    if (part.count && next != part.block) {
      go_on(s, part);
      part = (Range){.first = lane, .spent = r.spent};
    }
    part.block = next;
  }
  if (part.count == r.count)
    return part.block;
  go_on(s, part);
  return 0;
}

// As choose_each. Since the inputs are sorted, lanes that disagree often do so in two stretches.
static BlockId branch(Scheduler *s, const Code *code, Range r) {
  const Kernels *kernels = s->vm->kernels;
  const uint64_t *x = code->x + r.first, *y = code->y + r.first;
  uint32_t passing = (uint32_t)kernels->count_passing(code->test, x, y, r.count);
  if (passing == 0 || passing == r.count)
    return passing ? code->next : code->otherwise;
  bool first_passes = kernel_test(code->test, x, y, 0);
  uint32_t alike = first_passes ? passing : r.count - passing;
  if (kernels->count_passing(code->test, x, y, alike) != (first_passes ? alike : 0))
    return choose_each(s, code, r);
  go_on(s, (Range){r.first, alike, first_passes ? code->next : code->otherwise, r.spent});
  go_on(s, (Range){r.first + alike, r.count - alike, first_passes ? code->otherwise : code->next,
                   r.spent});
  return 0;
}

// As choose_each. Lanes whose objects are of one kind get their fields a column at a time.
static BlockId choose(Scheduler *s, const Code *code, Range r) {
  Machine *vm = s->vm;
  if (code->exit == EXIT_SWITCH)
    return choose_each(s, code, r);
  uint64_t *objects = vm_spare(vm, r.count); // a field may take the subject's place
  uint32_t tag = object_at(code->x[r.first])->tag, differences = 0;
  for (size_t i = 0; i < r.count; i++)
    differences |= object_at(objects[i] = code->x[r.first + i])->tag ^ tag;
  if (differences)
    return choose_each(s, code, r);
  Way way = vm_way(vm->p, &vm->p->blocks.at[r.block].exit, tag);
  for (size_t k = 0; k < way.bound.count; k++) {
    const Place *place = &vm->places[way.bound.at[k]];
    uint64_t *column = place->column + r.first;
    if (place->stack)
      copy_row(push_row(vm, place->stack, r, false), column, r, false);
    for (size_t i = 0; i < r.count; i++)
      column[i] = object_at(objects[i])->cells[k];
  }
  return way.block;
}

RANGE_INLINE bool push_return_address(Machine *vm, const Code *code, Range r, bool alone) {
  if (UNLIKELY(vm_is_too_deep(vm, (Lane)r.first)))
    return false;
  uint64_t *row = push_row(vm, &vm->returns, r, alone);
  if (alone)
    *row = code->return_address;
  else
    vm->kernels->fill(row, code->return_address, r.count);
  return true;
}

RANGE_INLINE void run(Scheduler *s, Range r, bool alone) {
  Machine *vm = s->vm;
  while (r.block) {
    const Code *code = vm_enter(vm, r.block);
    if (UNLIKELY((r.spent += code->cost) > vm->fuel)) {
      end_range(vm, r, END_OUT_OF_FUEL);
      return;
    }
    if (!run_steps(s, code, r, alone))
      return;
    if (code->exit == EXIT_BRANCH && alone) {
      r.block = kernel_test(code->test, code->x, code->y, r.first) ? code->next : code->otherwise;
    } else if (code->exit == EXIT_BRANCH) {
      r.block = branch(s, code, r);
      if (!r.block)
        return;
    } else if (code->exit == EXIT_RETURN) {
      r.block = (BlockId)*pop_row(vm, &vm->returns, r, alone);
    } else if (code->return_address && !push_return_address(vm, code, r, alone)) {
      end_range(vm, r, END_TOO_DEEP);
      return;
    } else if (!code->x) {
      r.block = code->next;
    } else {
      r.block = alone ? vm_choose(vm, r.block, (Lane)r.first) : choose(s, code, r);
      if (!r.block)
        return;
    }
  }
  end_range(vm, r, END_RETURNED);
}

void vm_run_range(Scheduler *s, Range range) {
  if (range.count == 1)
    run(s, (Range){range.first, 1, range.block, range.spent}, true);
  else
    run(s, range, false);
}
