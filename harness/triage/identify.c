// The identity of a failure that no campaign has found: of a user's case, or of a stored one.
#include "harness/triage/blame.h"
#include "harness/triage/triage.h"

#define IDENTIFY_SECONDS 60.0
// A framework may take a second for each try. So a case that fits a listed bug of one is not
// reduced if it has hardly room for another bug.
enum { MOST_OPS_TAKEN_AS_KNOWN = 16 };

// What an identity has been taken from.
typedef struct Basis {
  Case c;
  const char *after;
} Basis;

// Otherwise blame has said all.
static bool has_more_to_tell(const Target *target, const Failure *blamed) {
  if (target->class->traces_passes || blamed->kind == FAILURE_WRONG_RESULT)
    return identity_needs_reduction(target, blamed);
  return !blamed->ours && blamed->kind != FAILURE_HANG;
}

static Basis identify_as_it_is(Checker *checker, const Case *c, Arena *arena, Failure *failure) {
  Basis basis = {*c, NULL};
  TestResult result = {0};
  Stats *stats = checker->stats;
  checker->stats = NULL;
  if (has_more_to_tell(checker->target, failure)) {
    CheckSettings usual = checker->settings;
    checker->settings.retries = flaky_retries(failure->rate, STAKE_BLAME);
    sandbox_test(checker, c, (TestRequest){.wants_evidence = failure->input != NO_INPUT}, arena,
                 &result);
    checker->settings = usual;
  }
  if (result.failure.kind != FAILURE_NONE) { // it may fail only sometimes
    Origin origin = blame_with_evidence(checker, c, true, failure->rate, arena, &result);
    WordVec items = pipeline_split(arena, c->passes ? c->passes : "");
    if (origin.reproduced && origin.step < items.count) // the pass may run again further on
      basis.c.passes = pipeline_join(arena, items.at, origin.step + 1);
    basis.after = result.evidence.after;
    *failure = result.failure;
  }
  identity_complete(checker, &basis.c, true, basis.after, failure);
  checker->stats = stats;
  return basis;
}

static Basis identify(Checker *checker, const Case *c, Arena *arena, Failure *failure) {
  Reduction reduction = {0};
  if (identity_needs_reduction(checker->target, failure) ||
      identity_may_be_late(checker->target, failure))
    triage_reduce(checker, c, failure, &(ReduceLimits){.seconds = IDENTIFY_SECONDS}, arena,
                  &reduction);
  if (!reduction.reproduced)
    return identify_as_it_is(checker, c, arena, failure);
  *failure = reduction.failure;
  return (Basis){reduction.reduced, reduction.evidence.after};
}

void triage_identify_reduced(Checker *checker, const Case *c, Failure *failure) {
  Arena arena = {0};
  identify_as_it_is(checker, c, &arena, failure);
  arena_destroy(&arena);
}

void triage_identify(Checker *checker, const Case *c, Failure *failure) {
  Arena arena = {0};
  identify(checker, c, &arena, failure);
  arena_destroy(&arena);
}

const char *triage_identify_users_case(Checker *checker, const Case *c, Arena *arena,
                                       Failure *failure) {
  Target *target = checker->target;
  const TargetLanguage *language = target->class->language;
  Failure blamed = *failure;
  Basis basis = {0};
  if (language && language->only_runs && module_size(c->module) <= MOST_OPS_TAKEN_AS_KNOWN)
    basis = identify_as_it_is(checker, c, arena, failure);
  if (!basis.c.module || (!*failure->known && identity_needs_reduction(target, failure))) {
    bool reduced_text = target->options.reduces_text;
    target->options.reduces_text = c->origin && language && language->reduce;
    *failure = blamed;
    basis = identify(checker, c, arena, failure);
    target->options.reduces_text = reduced_text;
  }
  return language && !failure->ours && !*failure->known
             ? identity_traits(checker, &basis.c, basis.after, failure, arena)
             : NULL;
}
