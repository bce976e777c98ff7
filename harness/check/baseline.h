// A second build of the compiler, or the same without the user's passes. What fails with that too
// is no news.
#ifndef CHECK_BASELINE_H
#define CHECK_BASELINE_H

#include "harness/check/check.h"

typedef struct Baseline {
  Target target;    // open, and of the class of the target under test
  WordVec left_out; // the names of passes that it has, and is not to run
  Checker checker;  // all else may start zeroed
  Map pipelines;    // from the hash of each one to what the baseline has of it
} Baseline;

// Turns the failing trials that fail with checker->baseline too into passing ones, and counts them.
void baseline_excuse(Checker *checker, Trial *trials, uint32_t count);
// `checker` is the one under test.
bool baseline_fails(Baseline *baseline, const Checker *checker, const Case *c);
// Leaves the target open.
void baseline_destroy(Baseline *baseline);

#endif
