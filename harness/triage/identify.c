// The identity of a failure that no campaign has found: of a user's case, or of a stored one.
#include "harness/triage/blame.h"
#include "harness/triage/triage.h"

#define IDENTIFY_SECONDS 20.0

// Otherwise blame has said all.
static bool has_more_to_tell(const Target *target, const Failure *blamed) {
  if (target->class->traces_passes || blamed->kind == FAILURE_WRONG_RESULT)
    return identity_needs_reduction(target, blamed);
  return !blamed->ours && blamed->kind != FAILURE_HANG;
}

void triage_identify_reduced(Checker *checker, const Case *c, Failure *failure) {
  if (!has_more_to_tell(checker->target, failure)) {
    identity_complete(checker, c, true, NULL, failure);
    return;
  }
  Arena arena = {0};
  Stats *stats = checker->stats;
  CheckSettings usual = checker->settings;
  checker->stats = NULL;
  checker->settings.retries = flaky_retries(failure->rate, STAKE_BLAME);
  TestResult result;
  sandbox_test(checker, c, (TestRequest){.wants_evidence = failure->input != NO_INPUT}, &arena,
               &result);
  checker->settings = usual;
  if (result.failure.kind != FAILURE_NONE) {
    Origin origin = blame_with_evidence(checker, c, true, failure->rate, &arena, &result);
    Case guilty = *c; // the pass may run again further on
    WordVec items = pipeline_split(&arena, c->passes ? c->passes : "");
    if (origin.reproduced && origin.step < items.count)
      guilty.passes = pipeline_join(&arena, items.at, origin.step + 1);
    identity_complete(checker, &guilty, true, result.evidence.after, &result.failure);
    *failure = result.failure;
  } else { // it fails only sometimes
    identity_complete(checker, c, true, NULL, failure);
  }
  checker->stats = stats;
  arena_destroy(&arena);
}

void triage_identify(Checker *checker, const Case *c, Failure *failure) {
  if (!identity_needs_reduction(checker->target, failure)) {
    triage_identify_reduced(checker, c, failure);
    return;
  }
  Arena arena = {0};
  Reduction reduction;
  triage_reduce(checker, c, failure, &(ReduceLimits){.seconds = IDENTIFY_SECONDS}, &arena,
                &reduction);
  if (reduction.reproduced)
    *failure = reduction.failure;
  else
    triage_identify_reduced(checker, c, failure);
  arena_destroy(&arena);
}

void triage_identify_users_case(Checker *checker, const Case *c, Failure *failure) {
  (checker->target->class->traces_passes ? triage_identify : triage_identify_reduced)(checker, c,
                                                                                      failure);
}
