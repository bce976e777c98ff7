// Running a batch. Lanes start as one range, in step. Those that stray from their neighbours join
// groups, in which lanes of any history and call depth run a block together.
#ifndef VM_SCHEDULE_H
#define VM_SCHEDULE_H

#include "src/vm/machine.h"

enum { LEAST_RANGE = 16 }; // lanes; fewer do better in a group

// Neighbouring lanes that have taken the same path so far, so that their stacks are equally deep.
typedef struct Range {
  uint32_t first, count;
  BlockId block;
  uint64_t spent;
} Range;

typedef struct Scheduler {
  Machine *vm;
  BlockId *ready; // a binary heap of the blocks where lanes wait
  uint32_t ready_count;
  VEC(Lane *) free_lists;
  VEC(Range) ranges;
  Lane *numbers;  // 0, 1, 2, ...
  uint64_t clock; // the cost of all the blocks that groups have run, which no lane's exceeds
} Scheduler;

// Runs the batch until every lane has ended.
void vm_schedule(Machine *vm);
// Makes one lane wait at a block, or end if that is 0.
void vm_send_lane(Scheduler *s, Lane lane, BlockId block);
// Runs the rest of a block, from a step on, for lanes that were a range.
void vm_finish_block(Scheduler *s, BlockId block, const Step *step, Group group);
// Runs a range until it ends or parts.
void vm_run_range(Scheduler *s, Range range);

static inline const Code *vm_enter(Machine *vm, BlockId block) {
  if (UNLIKELY(!vm->codes[block].steps_end))
    vm_translate(vm, block);
  if (UNLIKELY(vm->heap->used_bytes > vm->collect_at))
    vm_collect(vm);
  return &vm->codes[block];
}

// Where a switch, a match or the call of a closure takes a lane. Pushes the fields or captures.
static inline BlockId vm_choose(Machine *vm, BlockId block, Lane lane) {
  const Exit *exit = &vm->p->blocks.at[block].exit;
  uint64_t subject = vm->codes[block].x[lane];
  if (exit->kind == EXIT_SWITCH)
    return exit->targets[min_u64(subject, exit->target_count - 1)];
  const Object *object = object_at(subject);
  if (exit->kind == EXIT_MATCH) {
    vm_bind(vm, exit->fields[object->tag], lane, object->cells);
    return exit->targets[object->tag];
  }
  const Routine *closure = &vm->p->routines.at[object->tag];
  vm_bind(vm, closure->captures, lane, object->cells);
  return closure->entry;
}

// Whether one more call would pass the limit.
static inline bool vm_is_too_deep(const Machine *vm, Lane lane) {
  return vm->returns.ends[lane] >= (uint64_t)VM_MAX_DEPTH * vm->row;
}

#endif
