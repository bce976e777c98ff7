// The oracle's meaning of one op, for interpreters of other program forms.
#ifndef ORACLE_STEP_H
#define ORACLE_STEP_H

#include "src/ir/datum.h"
#include "src/ir/ir.h"

// A well-typed plain op of the basic language, other than func_ref. A caller may put function
// values of its own into tuples, lists, refs and sums: they are only passed along.
typedef struct Step {
  OpKind kind;
  const Attrs *attrs;
  const Type *result_type; // NULL if the op has no result
  Datum *const *operands;
  uint32_t operand_count;
} Step;

// What the steps of one run share. Start it as `StepState state = {.arena = arena}`.
typedef struct StepState {
  Arena *arena;    // for results and the trace
  Outcome outcome; // steps set `end` and `assert_code`, and add to `trace` and `fuel_used`
  uint64_t stream; // of `rand`
  Map list_capacities;
} StepState;

// Computes the op, changing buffers, lists and refs in place. Gives its result, or NULL if it has
// none or trapped; after a trap, `state->outcome.end` is no longer END_RETURNED.
Datum *oracle_step(StepState *state, const Step *step);

#endif
