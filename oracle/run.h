// The state of one run of the oracle, and the ops that have no regions.
#ifndef ORACLE_RUN_H
#define ORACLE_RUN_H

#include "oracle/code.h"

// Room for the cells of an operand that is not laid out as its op needs it.
typedef struct Row {
  uint64_t *cells;
  uint32_t capacity;
} Row;

enum { RUN_ROWS = 3 };

typedef struct Run {
  Arena *arena;
  Outcome *outcome;
  Hazards watched;
  const Observer *observer; // may be NULL
  uint64_t stream;
  Row rows[RUN_ROWS];
  Map list_capacities;
  Map spans; // by the address of a buffer's cell, or of a scalar or tensor in a container
} Run;

// Both store the op's result in the frame, and tell whether the run goes on.
bool oracle_run_cells(Run *run, const Instruction *in, Slot *frame);
bool oracle_run_data(Run *run, const Instruction *in, Slot *frame);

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
  if (scalar) {
    Datum *box = ARENA_ARRAY(run->arena, Datum, 1);
    *box = (Datum){.kind = TYPE_SCALAR, .elem = scalar, .cell = slot.cell};
    slot.datum = box;
  }
  if (UNLIKELY(slot.span))
    *map_slot(run->arena, &run->spans, (uintptr_t)slot.datum) = slot.span;
  return slot.datum;
}

static inline Slot run_unbox(const Run *run, Datum *datum) {
  return (Slot){.cell = datum->kind == TYPE_SCALAR ? datum->cell : (uintptr_t)datum,
                .span = run->spans.count ? map_get(&run->spans, (uintptr_t)datum) : 0};
}

#endif
