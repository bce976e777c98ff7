// The counts of a campaign. They hold no pointers, so each worker keeps its own in shared memory.
#ifndef CHECK_STATS_H
#define CHECK_STATS_H

#include "src/passes/pipeline.h"

// Why an input was not judged. The values below HAZARD_COUNT are the hazards.
typedef enum Unjudged {
  UNJUDGED_OUT_OF_FUEL = HAZARD_COUNT,
  UNJUDGED_DECLINED,    // a pass declined the program with a diagnostic
  UNJUDGED_UNSUPPORTED, // the target cannot express the program, or its output cannot be run
  UNJUDGED_UNDECIDED,   // the solver gave no verdict
  UNJUDGED_OVER_LIMIT,  // the source needs more memory or deeper calls than passfuzz allows
  UNJUDGED_BASELINE,    // the program fails with the baseline too
  UNJUDGED_UNFINISHED,  // the compiler failed first, or the test was cut off; see stats_unjudged
  UNJUDGED_COUNT
} Unjudged;

const char *unjudged_name(Unjudged reason);

// Other things that are counted for each program.
// clang-format off
#define EVENT_TABLE(X) \
  X(RUN_ON_JIT, "run-on-jit") \
  X(FAILS_ON_BASELINE, "fails-on-baseline") \
  X(PROVED, "proved") \
  X(PROVED_UP_TO_BOUND, "proved-up-to-bound") \
  X(PROOF_UNKNOWN, "proof-unknown")
// clang-format on

typedef enum Event {
#define X(id, name) EVENT_##id,
  EVENT_TABLE(X)
#undef X
      EVENT_COUNT
} Event;

const char *event_name(Event event);

// What one run of a pass did. Clean-up is what folding and the removal of dead ops would have done.
typedef enum PassEffect {
  EFFECT_UNSEEN,  // nobody looked
  EFFECT_NONE,    // it left the program as it was
  EFFECT_CHANGED, // nobody looked whether that was more than clean-up
  EFFECT_CLEANUP,
  EFFECT_BEYOND_CLEANUP,
  EFFECT_COUNT
} PassEffect;

typedef struct PassCounts {
  uint64_t effects[EFFECT_COUNT];
  uint64_t rewrites[MAX_REWRITES];
} PassCounts;

typedef struct Stats {
  uint64_t programs, ops, inputs, inputs_judged, passes_run;
  uint64_t programs_judged;   // on at least one input
  uint64_t programs_given_up; // as a whole, such as those that a pass declined
  uint64_t unjudged[UNJUDGED_COUNT];
  uint64_t events[EVENT_COUNT];
  PassCounts passes[MAX_PASSES]; // by index in the target's registry
} Stats;

static inline void stats_count_pass(PassCounts *counts, PassEffect effect) {
  counts->effects[effect]++;
}
uint64_t pass_runs(const PassCounts *counts);
uint64_t pass_changes(const PassCounts *counts);

// A test that ends its process counts no reason, so the unfinished inputs are all that are left.
uint64_t stats_unjudged(const Stats *stats, Unjudged reason);
void stats_add(Stats *total, const Stats *part);

#endif
