// The reducer's steps. Each lists the edits that it would try on a case, and applies one to a copy.
// Copies keep their ids, so a list stays usable while some of its edits are accepted; an edit whose
// subject is gone by then does nothing.
#ifndef REDUCE_STEPS_H
#define REDUCE_STEPS_H

#include "harness/reduce/reduce.h"
#include "src/ir/edit.h"

// What the three numbers mean is up to each step.
typedef struct Edit {
  uint32_t subject, object, variant;
} Edit;

typedef struct Plan {
  Arena *arena;
  const Case *c; // for listing only: it is gone once an edit is accepted
  const Judge *judge;
  IdVec ops;    // in the order of the text, without terminators
  Datum **seen; // for each value, what it first held on the first input, or NULL
  uint32_t seen_count;
  VEC(Edit) edits;
} Plan;

typedef struct Draft {
  Case c;
  Module *m;
  Arena *arena; // the module's
  const Plan *plan;
  bool keeps_orphans; // else the pure ops that the edit leaves unused go too
} Draft;

typedef struct Step {
  // For steps that take many things at once: how many there are. They are listed for chunks of half
  // that size, then a quarter, and so on. NULL for the others, whose chunk is 1.
  uint32_t (*count)(const Plan *plan);
  void (*list)(Plan *plan, uint32_t chunk);
  bool (*apply)(Draft *draft, Edit edit); // false if there was nothing to do
  bool needs_values;                      // it uses Plan.seen
  bool changes_pipeline;                  // so its candidates cannot share a batch
} Step;

extern const Step step_passes, step_quick_pass, step_inputs, step_results, step_funcs, step_cut;
extern const Step step_unwrap, step_inline, step_forward, step_operands, step_signatures;
extern const Step step_shapes, step_constants, step_arguments, step_types;
// For the wider language, in wide/.
extern const Step step_flags, step_sizes, step_blocks, step_externs;
extern const Step step_elems, step_axes, step_windows;

// `passes`, and then many runs of one of them that has a `seed=` in `first_pipeline`; else NULL.
const char *passes_with_more_seeds(Arena *arena, const char *passes, const char *first_pipeline);

static inline void plan_add(Plan *plan, uint32_t subject, uint32_t object, uint32_t variant) {
  VEC_PUSH(plan->arena, &plan->edits, (Edit){subject, object, variant});
}
// Adds {first, end, variant} for each chunk of `count` things, from the last to the first.
void plan_add_chunks(Plan *plan, uint32_t count, uint32_t chunk, uint32_t variants);
void plan_list_ops(Plan *plan);
// Runs the oracle to fill Plan.seen.
void plan_observe(Plan *plan);
// The worst that a short run shows on any input, by what the target leaves undefined.
typedef enum Standing { STANDING_DEFINED, STANDING_UNDECIDED, STANDING_UNDEFINED } Standing;
Standing case_standing(Arena *arena, const Case *c, const Profile *profile);

bool draft_has_value(const Draft *draft, ValueId value);
// A flag for each of `count` things, set from `first` up to `end`.
const bool *draft_flags(const Draft *draft, uint32_t count, uint32_t first, uint32_t end);
// What the value first held, or NULL.
const Datum *draft_seen(const Draft *draft, ValueId value);
// The shape that an array had, or else that of its type with 1 for each `?`.
Shape draft_shape(const Draft *draft, ValueId value);
// What a scalar, tensor or buffer held when it was observed, or else zeros.
Datum *draft_contents(const Draft *draft, ValueId value);
// Builds a constant, or a fresh buffer, with those contents. 0 for other types, and an address.
ValueId draft_stand_in(Draft *draft, Builder at, ValueId value);
// Gives the value's uses a stand-in, and tells whether it has no use left.
bool draft_replace_by_stand_in(Draft *draft, Builder at, ValueId value);
// Declares what @main's return now gives as its results.
void draft_retype_main(Draft *draft);
void draft_forget_expectations(Draft *draft);
// Whether the inputs' arrays have sizes that @main takes.
bool draft_inputs_fit(const Draft *draft);
// Removes the pure ops that were used in `base` and are no longer, and the functions likewise.
void draft_sweep(Draft *draft, const Module *base);
// For each function, whether @main can reach it.
bool *reachable_funcs(Arena *arena, const Module *m);

#endif
