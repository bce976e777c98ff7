// Reducing a failure while it stays the same failure.
#include "harness/triage/triage.h"

#include "harness/backend/backend.h"
#include "harness/triage/blame.h"
#include "harness/triage/upstream.h"
#include "src/support/clock.h"

#include <math.h>

// While another failure is reduced, a candidate gets this many times what the whole case took.
#define TIME_MULTIPLE 20
// Many candidates loop for ever, so they get only this many times the case's fuel, and a little
// more.
enum { FUEL_MULTIPLE = 4, SPARE_FUEL = 10000 };
// A small case is quick to run again, so most of the runs that may show it to be flaky come last.
enum { FIRST_CONFIRMATIONS = 3, LAST_CONFIRMATIONS = 32 };
#define NO_TIME_LEFT 1e-9 // since 0 means no limit

typedef struct Reducer {
  Checker *checker;
  ReduceLimits limits;
  Arena *arena;
  Arena scratch;
  Failure symptom; // what a test of the case reports, before any blame
  TestPhase phase;
  Rate rate;
  bool keeps_defined_input; // without one, the case could never be judged once the bug is fixed
  const Failure *blamed;    // if not NULL, each candidate must also be blamed alike, which is slow
  const Failure *kin;       // if not NULL, any symptom of its culprit will do
  const char *culprit;
  uint64_t corners, corners_left; // upstream_corners of the best case, and of a batch's candidates
  uint64_t tries;
} Reducer;

static bool has_symptom(const Reducer *t, const Failure *failure) {
  return failure->kind == t->symptom.kind && failure->ours == t->symptom.ours &&
         strcmp(failure->culprit, t->symptom.culprit) == 0 &&
         strcmp(failure->signature, t->symptom.signature) == 0;
}

// Blames `failure`, which is what a test of the case gave.
static bool is_blamed_as(const Reducer *t, const Case *c, Failure *failure, const Failure *blamed) {
  blame_failure(t->checker, c, false, t->rate, failure);
  return strcmp(failure->culprit, blamed->culprit) == 0 &&
         strcmp(failure->rewrite, blamed->rewrite) == 0;
}

static bool is_kin(const Reducer *t, const Case *c, Failure *failure) {
  bool is_pass_crash = failure->kind == FAILURE_CRASH && strcmp(failure->culprit, CULPRIT_VM) != 0;
  bool is_no_later =
      failure->kind == t->kin->kind || (t->kin->kind != FAILURE_INVALID_IR && !is_pass_crash);
  if (failure->kind == FAILURE_NONE || !is_no_later ||
      !identity_may_be_late(t->checker->target, failure))
    return false;
  blame_failure(t->checker, c, false, t->rate, failure);
  return strcmp(failure->culprit, t->kin->culprit) == 0;
}

static bool is_interesting(const Reducer *t, const Case *c, bool has_defined_input,
                           Failure *failure) {
  if (t->keeps_defined_input && !has_defined_input)
    return false;
  return t->kin ? is_kin(t, c, failure)
                : has_symptom(t, failure) && (!t->blamed || is_blamed_as(t, c, failure, t->blamed));
}

static void judge_in_sandbox(void *context, const Case *candidates, uint32_t count,
                             bool *interesting) {
  Reducer *t = context;
  for (uint32_t i = 0; i < count; i++) {
    TestResult result;
    sandbox_test(t->checker, &candidates[i], (TestRequest){0}, &t->scratch, &result);
    interesting[i] = (t->kin || result.phase == t->phase) &&
                     is_interesting(t, &candidates[i], result.has_defined_input, &result.failure);
  }
}

static uint64_t corners_of(const Reducer *t, const Case *c, const Failure *failure) {
  return failure->kind == FAILURE_WRONG_RESULT
             ? upstream_corners(t->checker->target, t->culprit, c, failure->input)
             : 0;
}

// Small values lead into corners, such as a loop with no trip. A candidate that comes into that of
// a listed bug may fail for that bug alone, and a new one would then pass for known.
static bool stays_clear(Reducer *t, const Trial *trial) {
  uint64_t corners = corners_of(t, trial->c, &trial->failure);
  if (corners & ~t->corners)
    return false;
  t->corners_left |= corners;
  return true;
}

// Tells whether any candidate is interesting.
static bool judge_batch_once(Reducer *t, const Case *candidates, uint32_t count,
                             bool *interesting) {
  Target *target = t->checker->target;
  arena_reset(&t->scratch);
  Trial *trials = ARENA_ZEROED(&t->scratch, Trial, count);
  uint32_t *owners = ARENA_ARRAY(&t->scratch, uint32_t, count), trial_count = 0;
  for (uint32_t i = 0; i < count; i++) {
    Diag diag;
    interesting[i] = false;
    if (!target_accepts(target, &candidates[i], &diag))
      continue;
    owners[trial_count] = i;
    trials[trial_count++].c = arena_copy(&t->scratch, &candidates[i], sizeof(Case));
  }
  bool found = false;
  t->corners_left = 0;
  for (uint32_t next = 0; next < trial_count;) {
    check_batch(t->checker, trials + next, trial_count - next);
    // A target that stops at the first failure leaves the rest untested, even if that is no use.
    for (bool is_stale = false; next < trial_count && !is_stale; next++) {
      interesting[owners[next]] = is_interesting(t, trials[next].c, trials[next].has_defined_input,
                                                 &trials[next].failure) &&
                                  stays_clear(t, &trials[next]);
      found |= interesting[owners[next]];
      is_stale =
          t->checker->settings.first_failure_suffices && trial_failed(&trials[next]) && !found;
    }
  }
  t->corners = found ? t->corners_left : t->corners;
  return found;
}

static bool is_stopped(const Reducer *t) {
  return t->limits.stop && *t->limits.stop;
}

static void judge_in_batch(void *context, const Case *candidates, uint32_t count,
                           bool *interesting) {
  Reducer *t = context;
  for (uint32_t retries = t->checker->settings.retries;
       !judge_batch_once(t, candidates, count, interesting) && retries && !is_stopped(t);)
    retries--;
}

static bool try_case(Reducer *t, const Case *c, TestResult *result) {
  sandbox_test(t->checker, c, (TestRequest){0}, t->arena, result);
  return result->failure.kind == t->symptom.kind && result->phase == t->phase;
}

static bool adopt_if_failing(Reducer *t, Case *c, const Case *other) {
  TestResult result;
  if (!try_case(t, other, &result))
    return false;
  *c = *other;
  t->symptom = result.failure;
  return true;
}

// Makes the program that the guilty pass (or the back end) was given the source, so that the passes
// before it drop out.
static void skip_sound_passes(Reducer *t, Case *c, const Origin *origin) {
  WordVec items = pipeline_split(t->arena, c->passes ? c->passes : "");
  Case shorter = *c;
  TestResult result;
  uint32_t sound = origin->phase == PHASE_SOURCE    ? 0
                   : origin->phase == PHASE_BACKEND ? items.count
                                                    : origin->step;
  uint32_t guilty = origin->phase == PHASE_PASSES || origin->phase == PHASE_COMPARISON;
  shorter.passes =
      pipeline_join(t->arena, items.at, (uint32_t)min_u64(sound + guilty, items.count));
  if (!adopt_if_failing(t, c, &shorter) || !sound)
    return;
  shorter.passes = pipeline_join(t->arena, items.at, sound);
  sandbox_test(t->checker, &shorter, (TestRequest){.wants_evidence = true}, t->arena, &result);
  const char *after = result.evidence.after;
  Diag diag;
  if (!after ||
      !case_parse(t->arena, &t->scratch, &(Source){"case", after, strlen(after)}, &shorter, &diag))
    return;
  shorter.inputs = c->inputs;
  shorter.passes = pipeline_join(t->arena, items.at + sound, guilty);
  adopt_if_failing(t, c, &shorter);
}

static bool adopt_pipeline(Reducer *t, Case *c, const char *passes) {
  Case other = *c;
  other.passes = passes;
  return strcmp(passes, c->passes ? c->passes : "") != 0 && adopt_if_failing(t, c, &other);
}

// Another compiler is too slow to be asked again which pass is guilty, so this goes by its name.
static bool shorten_foreign_pipeline(Reducer *t, Case *c, const Failure *blamed) {
  const Target *target = t->checker->target;
  const char *passes = c->passes ? c->passes : "";
  if (!blamed->ours &&
      adopt_pipeline(t, c, target_quicker_pipeline(target, t->arena, passes, blamed->culprit)))
    return true;
  WordVec items = pipeline_split(t->arena, passes);
  while (items.count && !word_is(target_item_name(VEC_LAST(&items)), blamed->culprit))
    items.count--;
  return items.count && !target->class->pipeline_is_set &&
         adopt_pipeline(t, c, pipeline_join(t->arena, items.at, items.count));
}

static void keep_failing_input(Reducer *t, Case *c) {
  if (t->symptom.input >= c->inputs.count || c->inputs.count == 1)
    return;
  Case single = *c;
  single.inputs = (InputVec){c->inputs.at + t->symptom.input, 1, 1};
  TestResult result;
  if (try_case(t, &single, &result) && has_symptom(t, &result.failure))
    *c = single;
}

static Case search(Reducer *t, const Case *c, double hang_share) {
  Checker *checker = t->checker;
  const Target *target = checker->target;
  Judge judge = {t,
                 target->class->needs_sandbox ? judge_in_sandbox : judge_in_batch,
                 target->class->needs_sandbox ? 1 : target->batch_size,
                 &target->profile,
                 t->symptom.ours,
                 target_item_with_role(target, ROLE_WHOLE),
                 target_item_with_role(target, ROLE_QUICK)};
  double hang_seconds = checker->settings.hang_seconds, start = clock_wall_seconds();
  checker->settings.hang_seconds *= hang_share;
  t->corners = corners_of(t, c, &t->symptom);
  // The process of a batch dies with each crash or hang, so there is no gain in going on, unless
  // a baseline may excuse that one.
  checker->settings.first_failure_suffices =
      !checker->baseline && (t->symptom.kind == FAILURE_CRASH || t->symptom.kind == FAILURE_HANG);
  Case reduced = target_reduce(checker->target, t->arena, c, &judge, &t->limits, &t->tries);
  checker->settings.first_failure_suffices = false;
  checker->settings.hang_seconds = hang_seconds;
  if (t->limits.seconds) {
    double left = t->limits.seconds - (clock_wall_seconds() - start);
    t->limits.seconds = left > 0 ? left : NO_TIME_LEFT;
  }
  return reduced;
}

// Where the passes have no order, blame names one of several that a failure needs. If it needs the
// one that `other` is blamed on too, a reduction from the one to the other has stayed with one bug.
static bool needs_culprit(const Reducer *t, const Case *c, const Failure *other) {
  const Target *target = t->checker->target;
  if (!c->passes || !target_item_with_role(target, ROLE_WHOLE))
    return false;
  Case rest = *c;
  rest.passes = target_pipeline_without(target, t->arena, c->passes, other->culprit);
  Failure failure;
  return rest.passes &&
         !(check_isolated(t->checker, &rest, t->arena, &failure, NULL) && has_symptom(t, &failure));
}

// Whether the search has gone over to another bug with the same symptom.
static bool has_slipped(const Reducer *t, const Case *c, const Case *reduced,
                        const Failure *blamed) {
  Failure now = t->symptom;
  return !is_stopped(t) && !is_blamed_as(t, reduced, &now, blamed) && !needs_culprit(t, c, &now);
}

static bool is_timed_out(const Reducer *t) {
  return is_time_out(&t->symptom);
}

// Fills the reduction from a fresh test of its case, and tells whether that failed.
static bool examine(Reducer *t, const Case *c, Reduction *reduction) {
  TestResult result;
  sandbox_restart(t->checker);
  TestRequest request = {.wants_evidence = true};
  // A case that was reduced under a short limit often ends under the whole one, and is not flaky.
  Rate rate = {0};
  if (!is_flaky(t->rate) && (is_timed_out(t) || is_stopped(t)))
    sandbox_test(t->checker, c, request, t->arena, &result);
  else
    rate = flaky_retest(t->checker, c, request, is_flaky(t->rate) ? (Rate){1, 2} : rate,
                        LAST_CONFIRMATIONS, t->arena, &result);
  if (result.failure.kind != t->symptom.kind && result.failure.kind != FAILURE_UNSOUND_ANALYSIS)
    return false;
  blame_with_evidence(t->checker, c, true, rate, t->arena, &result);
  identity_complete(t->checker, c, true, result.evidence.after, &result.failure);
  *reduction = (Reduction){.reduced = case_copy(t->arena, c),
                           .ops = module_size(c->module),
                           .failure = result.failure,
                           .evidence = result.evidence,
                           .reproduced = true};
  return true;
}

// Drops the passes and inputs that the failure does not need, and completes its blame.
static void narrow(Reducer *t, Case *c, Failure *blamed, double hang_share) {
  Checker *checker = t->checker;
  double hang_seconds = checker->settings.hang_seconds;
  checker->settings.hang_seconds *= hang_share;
  bool is_traced = checker->target->class->traces_passes;
  if (is_traced)
    *blamed = t->symptom;
  Origin origin = is_traced ? blame_builtin(checker, c, t->rate, blamed) : (Origin){0};
  // What comes before or after the guilty stage could only add other failures, and time.
  checker->settings.skip_audit |= t->phase != PHASE_SOURCE;
  checker->settings.skip_backend |= t->phase != PHASE_BACKEND;
  if (origin.reproduced)
    skip_sound_passes(t, c, &origin);
  else if (!is_traced)
    shorten_foreign_pipeline(t, c, blamed);
  keep_failing_input(t, c);
  checker->settings.hang_seconds = hang_seconds;
}

static Case search_for_one_bug(Reducer *t, const Case *c, const Failure *blamed,
                               double hang_share) {
  Case reduced = search(t, c, hang_share);
  if (has_slipped(t, c, &reduced, blamed)) {
    t->blamed = blamed;
    reduced = search(t, c, hang_share);
    t->blamed = NULL;
  }
  return reduced;
}

// Where one pass of another compiler runs a second, the case may still hold what made it do so.
static void follow_inner_cause(Reducer *t, Case c, const Failure *blamed, double hang_share,
                               Reduction *reduction) {
  if (t->checker->target->class->traces_passes || is_stopped(t) ||
      strcmp(reduction->failure.culprit, blamed->culprit) == 0 ||
      !shorten_foreign_pipeline(t, &c, &reduction->failure))
    return;
  c = search(t, &c, hang_share);
  examine(t, &c, reduction);
}

// A reduced case has no room for the trigger of a second bug. So if a part of it still fails for
// the same culprit, in whatever way, that is a plainer symptom of the same bug.
static void follow_plainer_symptom(Reducer *t, const Case *c, double hang_share,
                                   Reduction *reduction) {
  if (!identity_may_be_late(t->checker->target, &reduction->failure) || is_stopped(t) ||
      is_flaky(t->rate) || t->limits.seconds == NO_TIME_LEFT)
    return;
  t->kin = &reduction->failure;
  Case plainer = search(t, c, hang_share);
  t->kin = NULL;
  if (strcmp(case_string(t->arena, &plainer), case_string(t->arena, c)) == 0)
    return;
  TestResult result;
  sandbox_test(t->checker, &plainer, (TestRequest){0}, t->arena, &result);
  t->symptom = result.failure;
  if (result.failure.kind != FAILURE_NONE)
    examine(t, &plainer, reduction);
}

static void reduce_failure(Reducer *t, Case c, Reduction *reduction) {
  Checker *checker = t->checker;
  TestResult result;
  if (is_lost(reduction->failure.rate))
    return;
  sandbox_restart(checker); // what a pass keeps from earlier runs is no part of the case
  double hang_seconds = checker->settings.hang_seconds;
  bool is_foreign = !checker->target->class->traces_passes;
  checker->settings.hang_seconds *=
      is_foreign && is_time_out(&reduction->failure) ? SHORT_HANG_SHARE : 1;
  t->rate = reduction->failure.rate =
      flaky_retest(checker, &c, (TestRequest){0}, reduction->failure.rate, FIRST_CONFIRMATIONS,
                   t->arena, &result);
  checker->settings.hang_seconds = hang_seconds;
  if (result.failure.kind == FAILURE_NONE)
    return;
  double ample_share = TIME_MULTIPLE * result.seconds / checker->settings.hang_seconds;
  checker->settings.retries = flaky_retries(t->rate, STAKE_SIZE);
  t->keeps_defined_input = result.has_defined_input;
  t->symptom = result.failure;
  t->phase = result.phase;
  if (strcmp(t->symptom.culprit, CULPRIT_EXPECTATION) == 0) {
    examine(t, &c, reduction); // any other program would miss the expectation too
    return;
  }
  if (result.source_fuel)
    checker->settings.source_fuel = FUEL_MULTIPLE * result.source_fuel + SPARE_FUEL;
  bool skipped_audit = checker->settings.skip_audit;
  double hang_share = is_timed_out(t) ? SHORT_HANG_SHARE : 1;
  Failure blamed = reduction->failure;
  narrow(t, &c, &blamed, hang_share);
  // A Python worker may have to start again, which takes longer than any share.
  if (!is_timed_out(t) &&
      (checker->target->class->needs_sandbox || checker->target->mixes_pipelines))
    hang_share = fmin(fmax(ample_share, SHORT_HANG_SHARE), 1);
  Case reduced = search_for_one_bug(t, &c, &blamed, hang_share);
  // An unsound analysis of the program that the guilty pass was given is the deeper cause.
  checker->settings.skip_audit = skipped_audit;
  if (examine(t, &reduced, reduction)) {
    follow_inner_cause(t, reduced, &blamed, hang_share, reduction);
    follow_plainer_symptom(t, &reduced, hang_share, reduction);
    return;
  }
  // The search may also have come to a slow case that does end.
  checker->settings.skip_audit |= t->phase != PHASE_SOURCE;
  reduced = is_timed_out(t) && !is_stopped(t) ? search(t, &c, 1) : c;
  if (!examine(t, &reduced, reduction))
    examine(t, &c, reduction);
}

void triage_reduce(Checker *checker, const Case *c, const Failure *failure,
                   const ReduceLimits *limits, Arena *arena, Reduction *reduction) {
  *reduction = (Reduction){
      .reduced = case_copy(arena, c), .ops = module_size(c->module), .failure = *failure};
  CheckSettings usual = checker->settings;
  Stats *stats = checker->stats;
  checker->settings.mode = CHECK_THOROUGH;
  checker->stats = NULL;
  checker->settings.wants_evidence = false;
  Reducer t = {.checker = checker, .limits = *limits, .arena = arena, .culprit = failure->culprit};
  reduce_failure(&t, reduction->reduced, reduction);
  reduction->tries = t.tries;
  if (reduction->reproduced && (is_stopped(&t) || t.limits.seconds == NO_TIME_LEFT)) {
    reduction->evidence.note = arena_printf(
        arena, "%s%s" NOTE_CUT_SHORT, reduction->evidence.note ? reduction->evidence.note : "",
        reduction->evidence.note ? " " : "");
    identity_keep_presumed(checker->target, failure, &reduction->failure);
  }
  checker->settings = usual;
  checker->stats = stats;
  arena_destroy(&t.scratch);
}
