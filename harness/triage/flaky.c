#include "harness/triage/flaky.h"

#include "src/support/clock.h"

// Twenty failures give the rate to about a quarter.
enum { ENOUGH_FAILURES = 20, LEAST_RUNS = 8, MOST_RUNS = 400 };
#define CONFIRMING_SECONDS 0.02
#define MEASURING_SECONDS 2.0

// In tries that would give n failures on average, the chance of none is e^-n: 5%, 0.1% and, at half
// the measured rate, 0.1% again. A failure that needs state from earlier runs comes after no more
// runs than the measurement took.
uint32_t flaky_retries(Rate rate, Stake stake) {
  static const uint32_t expected_failures[] = {
      [STAKE_SIZE] = 3, [STAKE_BLAME] = 7, [STAKE_FIXED] = 14};
  if (!is_flaky(rate))
    return 0;
  uint64_t tries = (uint64_t)expected_failures[stake] * rate.runs / max_u64(rate.failures, 1);
  return (uint32_t)max_u64(tries, stake == STAKE_FIXED ? 2 * rate.runs : 0);
}

uint32_t flaky_look_for(Checker *checker, const Case *c, Tries tries, Arena *arena,
                        Failure *failure) {
  Stats *stats = checker->stats;
  double end = clock_wall_seconds() + tries.seconds;
  uint32_t runs = 1;
  for (; !check_isolated(checker, c, arena, failure, NULL) && runs < tries.most &&
         (runs < tries.least || clock_wall_seconds() < end);
       runs++)
    checker->stats = NULL;
  checker->stats = stats;
  return runs;
}

static bool wants_another_run(Rate rate, uint32_t runs, uint32_t confirmations, bool has_result,
                              double seconds) {
  if (!is_flaky(rate))
    return runs <= confirmations && seconds < CONFIRMING_SECONDS;
  return (rate.failures < ENOUGH_FAILURES || !has_result) && runs < MOST_RUNS &&
         (runs < LEAST_RUNS || seconds < MEASURING_SECONDS);
}

Rate flaky_retest(Checker *checker, const Case *c, TestRequest request, Rate earlier,
                  uint32_t confirmations, Arena *arena, TestResult *result) {
  uint32_t retries = checker->settings.retries, runs = 0;
  checker->settings.retries = 0;
  Rate rate = is_flaky(earlier) ? earlier : (Rate){1, 1};
  bool has_result = false;
  double start = clock_wall_seconds();
  do {
    TestResult later, *run = has_result ? &later : result;
    sandbox_test(checker, c, has_result ? (TestRequest){0} : request, arena, run);
    has_result |= run->failure.kind != FAILURE_NONE;
    rate.failures += run->failure.kind != FAILURE_NONE;
    rate.runs++;
  } while (
      wants_another_run(rate, ++runs, confirmations, has_result, clock_wall_seconds() - start));
  checker->settings.retries = retries;
  return is_flaky(rate) ? rate : (Rate){0};
}
