// Running a batch. Lanes start as one range, in step. Those that stray from their neighbours join
// groups, in which lanes of any history and call depth run a block together.
#ifndef VM_SCHEDULE_H
#define VM_SCHEDULE_H

#include "src/vm/steps.h"

enum { LEAST_RANGE = 16 }; // lanes; fewer do better in a group

// Neighbouring lanes that have taken the same path so far. The ends of the first one's stacks, and
// its return addresses, stand for those of all.
typedef struct Range {
  uint32_t first, count;
  BlockId block;
  uint64_t spent;
} Range;

typedef struct Scheduler {
  Machine *vm;
  uint64_t *ready; // a binary heap of the turns of the blocks where lanes wait
  uint32_t ready_count;
  VEC(Lane *) free_lists;
  VEC(Range) ranges;
  Lane *numbers;  // 0, 1, 2, ...
  uint64_t *keys; // a column for parting a group
  uint64_t clock; // the cost of all the blocks that groups have run, which no lane's exceeds
} Scheduler;

// The indices of the inputs, in the order in which they become lanes.
const uint32_t *vm_order_inputs(Arena *arena, Arena *scratch, const Input *inputs, uint32_t count);
// Runs the batch until every lane has ended.
void vm_schedule(Machine *vm, Group all);
// Runs a range of several lanes until it ends or parts.
void vm_run_range(Scheduler *s, Range range);
// Runs the only lane that is left until it ends.
void vm_run_lane(Machine *vm, Lane lane, BlockId block);

// For lanes that leave a range. The first runs the rest of a block, from a step on. The second
// takes them through a branch, switch or match, or into the closures that they call.
void vm_finish_block(Scheduler *s, const Code *code, const Step *step, Group group);
void vm_finish_choice(Scheduler *s, const Code *code, Group group);

static inline const Code *vm_code(Machine *vm, BlockId block) {
  if (UNLIKELY(!vm->codes[block].steps_end))
    vm_translate(vm, block);
  return &vm->codes[block];
}

static inline bool vm_should_collect(const Machine *vm) {
  return UNLIKELY(vm->heap.top > vm->collect_at);
}

// At a switch, a match or the call of a closure, lanes with the same key go the same way.
static inline uint64_t vm_key(const Exit *exit, uint64_t subject) {
  return exit->kind == EXIT_SWITCH ? min_u64(subject, exit->target_count - 1) : record_tag(subject);
}

// Where that leads, and the variables that take the subject's fields.
typedef struct Way {
  BlockId block;
  VarList bound;
} Way;

static inline Way vm_way(const StackProgram *p, const Exit *exit, uint64_t key) {
  if (exit->kind == EXIT_CALL)
    return (Way){p->routines.at[key].entry, p->routines.at[key].captures};
  return (Way){exit->targets[key], exit->kind == EXIT_MATCH ? exit->fields[key] : (VarList){0}};
}

// Whether one more call would pass the limit.
static inline bool vm_is_too_deep(const Machine *vm, Lane lane) {
  return vm->returns.ends[lane] >= (uint64_t)VM_MAX_DEPTH * vm->row;
}

#endif
