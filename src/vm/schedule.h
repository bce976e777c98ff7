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

// The indices of the inputs, in the order in which they become lanes.
const uint32_t *vm_order_inputs(Arena *arena, Arena *scratch, const Input *inputs, uint32_t count);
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

// Where a match or the call of a closure leads, and the variables that take the object's cells.
typedef struct Way {
  BlockId block;
  VarList bound;
} Way;

static inline Way vm_way(const StackProgram *p, const Exit *exit, uint32_t tag) {
  return exit->kind == EXIT_MATCH ? (Way){exit->targets[tag], exit->fields[tag]}
                                  : (Way){p->routines.at[tag].entry, p->routines.at[tag].captures};
}

// Takes one lane through a switch, a match or the call of a closure.
static inline BlockId vm_choose(Machine *vm, BlockId block, Lane lane) {
  const Exit *exit = &vm->p->blocks.at[block].exit;
  uint64_t subject = vm->codes[block].x[lane];
  if (exit->kind == EXIT_SWITCH)
    return exit->targets[min_u64(subject, exit->target_count - 1)];
  Way way = vm_way(vm->p, exit, object_at(subject)->tag);
  vm_bind(vm, way.bound, lane, object_at(subject)->cells);
  return way.block;
}

// Whether one more call would pass the limit.
static inline bool vm_is_too_deep(const Machine *vm, Lane lane) {
  return vm->returns.ends[lane] >= (uint64_t)VM_MAX_DEPTH * vm->row;
}

#endif
