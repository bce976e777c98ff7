// What blame and reduction share.
#ifndef TRIAGE_BLAME_H
#define TRIAGE_BLAME_H

#include "harness/triage/flaky.h"

// Where a failure arises.
typedef struct Origin {
  bool reproduced;
  TestPhase phase;
  uint32_t step;    // the guilty item of the pipeline, in the phases of passes and comparison
  OpKind rewritten; // of the op that the guilty rewrite of a built-in pass or plugin was about
} Origin;

// triage_blame, for a case that has or has not been reduced, and whose rate is known.
Origin blame_failure(Checker *checker, const Case *c, bool reduced, Rate rate, Failure *failure);
// The same for the built-in target, which always tells where the failure arises.
Origin blame_builtin(Checker *checker, const Case *c, Rate rate, Failure *failure);
// Blames a run that failed and has evidence. If the blamed failure is that of another run, as with
// fewer passes, the evidence becomes that run's too.
Origin blame_with_evidence(Checker *checker, const Case *c, bool reduced, Rate rate, Arena *arena,
                           TestResult *result);

// Each run that hangs costs the whole limit, so those between the first and the last have a short
// one.
#define SHORT_HANG_SHARE 0.02

static inline bool is_time_out(const Failure *failure) {
  return failure->kind == FAILURE_HANG && failure->input == NO_INPUT;
}

#endif
