// Ranges. Lanes that are side by side and in step need no lists: every scalar step, push and pop is
// one vector loop.
#include "src/vm/schedule.h"

static Group group_of(const Scheduler *s, Range r) {
  return (Group){s->numbers + r.first, r.count, true};
}

// These two give the range's part of the row.
static inline uint64_t *push_row(Machine *vm, Stack *stack, Range r) {
  uint32_t end = stack->ends[r.first];
  if (UNLIKELY(end >= stack->capacity))
    vm_grow_stack(vm, stack);
  stack->ends[r.first] = end + vm->row;
  return stack->cells + end;
}

static inline const uint64_t *pop_row(const Machine *vm, Stack *stack, Range r) {
  return stack->cells + (stack->ends[r.first] -= vm->row);
}

static inline void spill(Machine *vm, Stack *stack, const uint64_t *column, Range r) {
  memcpy(push_row(vm, stack, r), column + r.first, r.count * sizeof *column);
}

// Gives `count` of the range's lanes, from `first` on, their own ends of stacks and fuel.
static void copy_ends(Machine *vm, Range r, uint32_t first, uint32_t count) {
  for (uint32_t i = 0; i < vm->stacks.count; i++) {
    uint32_t *ends = vm->stacks.at[i]->ends, row_start = ends[r.first] - r.first;
    for (uint32_t lane = first; lane < first + count; lane++)
      ends[lane] = row_start + lane;
  }
  for (uint32_t lane = first; lane < first + count; lane++)
    vm->spent[lane] = r.spent;
}

// And their return addresses, so that they can leave it.
static void release_lanes(Machine *vm, Range r, uint32_t first, uint32_t count) {
  copy_ends(vm, r, first, count);
  for (uint32_t at = r.first; at < vm->returns.ends[r.first]; at += vm->row) {
    uint64_t *row = vm->returns.cells + at - r.first;
    for (uint32_t lane = first; lane < first + count; lane++)
      row[lane] = row[r.first];
  }
}

static void end_range(Scheduler *s, Range r, RunEnd end) {
  s->vm->kernels->series(s->vm->spent + r.first, r.spent, 0, r.count);
  vm_end_lanes(s->vm, group_of(s, r), end, 0);
}

static void collect(Scheduler *s, Range r) {
  copy_ends(s->vm, r, r.first, r.count);
  for (uint32_t i = 0; i < s->ranges.count; i++)
    copy_ends(s->vm, s->ranges.at[i], s->ranges.at[i].first, s->ranges.at[i].count);
  vm_collect(s->vm);
}

// Tells whether the range is still whole. After a trap, the other lanes go on as a group.
static inline bool run_steps(Scheduler *s, const Code *code, Range r) {
  Machine *vm = s->vm;
  size_t at = r.first;
  for (const Step *step = code->steps, *end = code->steps_end; step < end; step++)
    if (step->action < KERNEL_COUNT) {
      vm->kernels->dense[step->action](step->out + at, step->x + at, step->y + at, r.count);
    } else if (step->action >= ACTION_RUN) {
      uint32_t left = step->run(vm, step, group_of(s, r));
      if (LIKELY(left == r.count))
        continue;
      release_lanes(vm, r, r.first, r.count);
      vm_finish_block(s, code, step + 1, (Group){vm->survivors, left, false});
      return false;
    } else if (step->action == ACTION_SPILL) {
      spill(vm, step->stack, step->out, r);
    } else if (step->action == ACTION_RELOAD) {
      memcpy(step->out + at, pop_row(vm, step->stack, r), r.count * sizeof *step->out);
    } else {
      vm->kernels->select(step->out + at, step->x + at, step->operands[1] + at, step->y + at,
                          r.count);
    }
  return true;
}

// Takes a range whose lanes agree through a switch, a match or the call of a closure.
static BlockId take_way(Scheduler *s, const Code *code, Records subjects, Range r) {
  Machine *vm = s->vm;
  Way way = vm_way(vm->p, code->exit, vm_key(code->exit, subjects.first));
  for (uint32_t k = 0; k < way.bound.count; k++) {
    const Place *place = &vm->places[way.bound.at[k]];
    if (place->stack)
      spill(vm, place->stack, place->column, r);
    vm_read_field(vm, place->column, subjects, k, group_of(s, r));
  }
  return way.block;
}

// Lets some lanes of a range, which agree at its exit, go on as a range of their own.
static void go_on(Scheduler *s, const Code *code, Range r, uint32_t first, uint32_t count) {
  Range part = {first, count, 0, r.spent};
  release_lanes(s->vm, r, first, first != r.first);
  if (code->exit->kind == EXIT_BRANCH)
    part.block = kernel_test(code->test, code->x, code->y, first) ? code->next : code->otherwise;
  else
    part.block = take_way(s, code, vm_records(s->vm, code->x, group_of(s, part)), part);
  VEC_PUSH(s->vm->scratch, &s->ranges, part);
}

// Parts a range into stretches of lanes that agree, which start at `starts`. The first lane stands
// for the others until they have left, so it goes last.
static void part_range(Scheduler *s, const Code *code, Range r, const Lane *starts,
                       uint32_t count) {
  Lane strays[VM_MAX_LANES], *stray = strays + VM_MAX_LANES;
  for (uint32_t end = r.first + r.count; count-- > 0; end = starts[count]) {
    uint32_t first = starts[count];
    if (end - first >= LEAST_RANGE) {
      go_on(s, code, r, first, end - first);
      continue;
    }
    while (count && first - starts[count - 1] < LEAST_RANGE)
      first = starts[--count];
    release_lanes(s->vm, r, first, end - first);
    stray -= end - first;
    memcpy(stray, s->numbers + first, (end - first) * sizeof *stray);
  }
  if (stray < strays + VM_MAX_LANES)
    vm_finish_choice(s, code, (Group){stray, (uint32_t)(strays + VM_MAX_LANES - stray), false});
}

// Asks each lane where it goes. Tells whether all agree, and else parts the range.
static bool ask_each(Scheduler *s, const Code *code, Range r) {
  Lane starts[VM_MAX_LANES];
  uint32_t count = 0;
  uint64_t last = UINT64_MAX;
  for (uint32_t lane = r.first; lane < r.first + r.count; lane++) {
    uint64_t key = code->exit->kind == EXIT_BRANCH ? kernel_test(code->test, code->x, code->y, lane)
                                                   : vm_key(code->exit, code->x[lane]);
    starts[count] = (Lane)lane;
    count += key != last;
    last = key;
  }
  if (count > 1)
    part_range(s, code, r, starts, count);
  return count == 1;
}

// These two give the next block, or 0 if the range has parted. Since the inputs are sorted, lanes
// that disagree often do so in two stretches.
static BlockId branch(Scheduler *s, const Code *code, Range r) {
  const Kernels *kernels = s->vm->kernels;
  const uint64_t *x = code->x + r.first, *y = code->y + r.first;
  uint32_t passing = (uint32_t)kernels->count_passing(code->test, x, y, r.count);
  if (passing == 0 || passing == r.count)
    return passing ? code->next : code->otherwise;
  bool first_passes = kernel_test(code->test, x, y, 0);
  uint32_t alike = first_passes ? passing : r.count - passing;
  // If the shorter stretch agrees, so does the other.
  bool checks_first = alike < r.count / 2;
  uint32_t start = checks_first ? 0 : alike, count = checks_first ? alike : r.count - alike;
  if (r.count > LEAST_RANGE && kernels->count_passing(code->test, x + start, y + start, count) !=
                                   (first_passes == checks_first ? count : 0))
    ask_each(s, code, r);
  else
    part_range(s, code, r, (Lane[]){(Lane)r.first, (Lane)(r.first + alike)}, 2);
  return 0;
}

static BlockId choose(Scheduler *s, const Code *code, Range r) {
  Records subjects = vm_records(s->vm, code->x, group_of(s, r));
  if ((subjects.refs || code->exit->kind == EXIT_SWITCH) && !ask_each(s, code, r))
    return 0;
  return take_way(s, code, subjects, r);
}

void vm_run_range(Scheduler *s, Range r) {
  Machine *vm = s->vm;
  while (r.block) {
    const Code *code = vm_code(vm, r.block);
    if (vm_should_collect(vm))
      collect(s, r);
    if (UNLIKELY((r.spent += code->cost) > vm->fuel)) {
      end_range(s, r, END_OUT_OF_FUEL);
      return;
    }
    if (!run_steps(s, code, r))
      return;
    uint16_t action = code->steps_end->action;
    if (action == ACTION_CALL) {
      if (UNLIKELY(vm_is_too_deep(vm, (Lane)r.first))) {
        end_range(s, r, END_TOO_DEEP);
        return;
      }
      *push_row(vm, &vm->returns, r) = code->return_address;
    }
    if (!code->x) {
      r.block = action == ACTION_RETURN ? (BlockId)*pop_row(vm, &vm->returns, r) : code->next;
      continue;
    }
    r.block = action == ACTION_BRANCH ? branch(s, code, r) : choose(s, code, r);
    if (!r.block)
      return;
  }
  end_range(s, r, END_RETURNED);
}
