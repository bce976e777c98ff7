// The state of one run of the oracle, and the ops that have no regions.
#ifndef ORACLE_RUN_H
#define ORACLE_RUN_H

#include "oracle/code.h"

// Elements side by side. `marks` is NULL where none has a mark.
typedef struct Row {
  uint64_t *cells;
  Mark *marks;
} Row;

// Room for an operand that is not laid out as its op needs it.
typedef struct Spare {
  Row row;
  uint32_t capacity;
} Spare;

enum { RUN_SPARES = 3 };

// The arenas of a run that has outgrown the oracle's.
typedef struct Collector {
  bool has_started; // nothing else is set before
  Arena spaces[2], scratch;
} Collector;

// How far a long run had come at its last review.
typedef struct Progress {
  uint64_t place; // stands for the outermost loop, and the calls that lead to it
  double done;    // the part of that loop
  uint64_t fuel;  // that was left; 0 before the first review
} Progress;

typedef struct Run {
  Arena *arena;
  const Oracle *oracle;
  Outcome *outcome;
  uint64_t fuel; // that is left
  uint64_t review_at, review_interval;
  Progress progress;
  size_t collect_at; // bytes in the arena
  Collector *collector;
  Hazards watched, poisoned;
  Liberties liberties;
  const Observer *observer; // may be NULL
  // NULL where no element can get a mark and no storage can end. Else each array that the run makes
  // has room for marks, and each buffer has a Storage; see memory.h.
  struct Memory *memory;
  uint32_t depth; // of calls and scopes
  uint64_t stream;
  Spare spares[RUN_SPARES];
  Map list_capacities;
  jmp_buf *escape;
} Run;

// Ends a run whose outcome then means nothing.
_Noreturn void run_abandon(Run *run, RunEnd end);
_Noreturn void run_undefined(Run *run, HazardIndex cause);
// Ends the run if the mark is that of poison or of an unknown value.
void run_require_known(Run *run, Mark mark);

// These store the op's results in the frame. The first two tell whether the run goes on.
bool oracle_run_cells(Run *run, const Instruction *in, Slot *frame);
bool oracle_run_data(Run *run, const Instruction *in, Slot *frame);
void oracle_run_external(Run *run, const Instruction *in, Slot *frame);

static inline void run_spend(Run *run, uint64_t fuel) {
  if (UNLIKELY(fuel > run->fuel)) {
    run->fuel = 0;
    run_abandon(run, END_OUT_OF_FUEL);
  }
  run->fuel -= fuel;
}

// The value of a condition, index, size or address.
static inline uint64_t run_known(Run *run, Slot slot) {
  if (UNLIKELY(slot.mark))
    run_require_known(run, slot.mark);
  return slot.cell;
}

static inline void run_note(Run *run, Hazards hazards) {
  run->outcome->hazards |= hazards;
}

static inline void run_access(const Run *run, const Instruction *in, Access access,
                              const void *identity) {
  if (run->observer && run->observer->access)
    run->observer->access(run->observer->context, in->id, access, identity);
}

static inline void run_effect(const Run *run, const Instruction *in) {
  if (run->observer && run->observer->effect)
    run->observer->effect(run->observer->context, in->id);
}

static inline bool run_trap(Run *run, const Instruction *in, RunEnd end) {
  run->outcome->end = end;
  run_note(run, HAZARD_TRAP);
  run_effect(run, in);
  return false;
}

static inline Datum *run_box(Run *run, Slot slot, Elem scalar) {
  if (!scalar)
    return slot.datum;
  Datum *box = datum_scalar(run->arena, scalar, slot.cell);
  box->mark = slot.mark;
  return box;
}

static inline Slot run_unbox(Datum *datum) {
  return datum->kind == TYPE_SCALAR ? (Slot){.cell = datum->cell, .mark = datum->mark}
                                    : (Slot){.datum = datum};
}

#endif
