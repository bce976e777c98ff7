// Failures that show only sometimes: how often they do, and how many tries that calls for.
#ifndef TRIAGE_FLAKY_H
#define TRIAGE_FLAKY_H

#include "harness/check/sandbox.h"

static inline bool is_flaky(Rate rate) {
  return rate.failures < rate.runs;
}
// The failure has not come back in any run since the first, so there is nothing to search with.
static inline bool is_lost(Rate rate) {
  return is_flaky(rate) && rate.failures == 1;
}

// What it costs to miss the failure: a larger reduced case, a wrong culprit, or a false "fixed".
typedef enum Stake { STAKE_SIZE, STAKE_BLAME, STAKE_FIXED } Stake;
// The value for CheckSettings.retries; 0 unless the rate is a flaky one.
uint32_t flaky_retries(Rate rate, Stake stake);

// A case that passes runs `least` times, and then up to `most` while there are `seconds` left.
typedef struct Tries {
  uint32_t least, most;
  double seconds;
} Tries;

// Tests a case until it fails, and returns the number of runs. Only the first is counted.
uint32_t flaky_look_for(Checker *checker, const Case *c, Tries tries, Arena *arena,
                        Failure *failure);

// Tests a case that has failed, and up to `confirmations` more times while that is quick. Once a
// run has passed, in these or in `earlier`, it goes on until it knows the rate, which it returns.
// `result` gets the first run that failed, if any did.
Rate flaky_retest(Checker *checker, const Case *c, TestRequest request, Rate earlier,
                  uint32_t confirmations, Arena *arena, TestResult *result);

#endif
