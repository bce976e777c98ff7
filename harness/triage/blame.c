// Blame: the shortest start of the pipeline that fails ends with the guilty pass, and the least
// budget that fails ends with the guilty rewrite.
#include "harness/triage/blame.h"

#include "harness/backend/backend.h"
#include "harness/triage/triage.h"

#include <stdio.h>

typedef struct Blamer {
  Checker *checker;
  CheckSettings usual; // blame changes the checker's for a while
  Stats *stats;
  Arena arena;
  Case c;
  WordVec items;
  OpKind rewritten;
} Blamer;

static bool fails(Blamer *b, uint32_t pass_count, uint64_t budget, TestResult *result) {
  b->c.passes = pipeline_join(&b->arena, b->items.at, pass_count);
  b->checker->settings.rewrite_limit = budget;
  sandbox_test(b->checker, &b->c, (TestRequest){0}, &b->arena, result);
  return result->failure.kind != FAILURE_NONE;
}

static void name_culprit(Failure *failure, Word name) {
  snprintf(failure->culprit, sizeof failure->culprit, "%.*s", WORD_ARGS(name));
}

// The rewrite tells one bug from another better than its symptoms do, which vary with the program.
static void name_rewrite(Failure *failure, const RewriteBudget *budget) {
  const Pass *pass = budget->last_pass;
  name_culprit(failure, (Word){pass->name, strlen(pass->name)});
  if (budget->last_rewrite < pass->rewrite_count)
    snprintf(failure->rewrite, sizeof failure->rewrite, "%s", pass->rewrites[budget->last_rewrite]);
  failure->signature[0] = 0;
  identity_note_rewritten_op(failure, budget->last_kind);
  size_t length = strlen(failure->detail);
  snprintf(failure->detail + length, sizeof failure->detail - length,
           "\nIt first fails at rewrite %llu: %s%s%s.", (unsigned long long)budget->used,
           failure->rewrite, budget->last_kind < OP_KIND_COUNT ? ", on " : "",
           budget->last_kind < OP_KIND_COUNT ? op_table[budget->last_kind].name : "");
}

// The first `pass_count` passes fail with the budget of `failing`; those before the last use
// `sound`.
static void bisect_budget(Blamer *b, uint32_t pass_count, uint64_t sound, const TestResult *failing,
                          Failure *failure) {
  TestResult result;
  RewriteBudget guilty = failing->budget;
  // A pass that fails with no budget of its own does not ask for any, or errs outside its rewrites.
  if (guilty.used == sound || fails(b, pass_count, sound, &result))
    return;
  while (guilty.used - sound > 1) {
    uint64_t middle = sound + (guilty.used - sound) / 2;
    if (fails(b, pass_count, middle, &result) && result.budget.used == middle)
      guilty = result.budget;
    else
      sound = middle;
  }
  b->rewritten = guilty.last_kind;
  name_rewrite(failure, &guilty);
}

static bool is_misreport(const Failure *failure) {
  return failure->kind == FAILURE_INVALID_IR && strcmp(failure->signature, failure->detail) == 0;
}

// Returns the index of the guilty pass.
static uint32_t blame_builtin_pass(Blamer *b, const TestResult *whole, Failure *failure) {
  if (whole->phase == PHASE_PASSES &&
      (failure->kind != FAILURE_INVALID_IR || is_misreport(failure)))
    return whole->step;
  b->checker->settings.skip_audit = b->checker->settings.skip_backend = true;
  TestResult result, failing = *whole;
  uint32_t count = 1;
  uint64_t sound = 0;
  for (; count <= whole->step; count++) {
    if (fails(b, count, REWRITES_UNLIMITED, &result)) {
      failing = result;
      break;
    }
    sound = result.budget.used;
  }
  *failure = failing.failure;
  name_culprit(failure, pipeline_item_name(b->items.at[count - 1]));
  bisect_budget(b, count, sound, &failing, failure);
  return count - 1;
}

// Whether the target has judged the output of each pass itself.
static bool is_stepped(const Checker *checker, const WordVec *items, const Failure *failure) {
  return checker->target->mixes_pipelines && items->count &&
         word_is(target_item_name(VEC_LAST(items)), failure->culprit);
}

// A later pass may hide a wrong program, or one that cannot be judged may follow it, so a search by
// halves could miss the first pass whose own output is wrong.
static uint32_t blame_foreign_pass(Blamer *b, Failure *failure) {
  uint32_t failing = is_stepped(b->checker, &b->items, failure) ? b->items.count : 1;
  TestResult result;
  while (failing < b->items.count && !fails(b, failing, REWRITES_UNLIMITED, &result))
    failing++;
  if (failing < b->items.count)
    *failure = result.failure;
  if (strcmp(failure->culprit, CULPRIT_PIPELINE) == 0)
    name_culprit(failure, pipeline_item_name(b->items.at[failing - 1]));
  b->c.passes = pipeline_join(&b->arena, b->items.at, failing);
  return failing - 1;
}

// Wrong code from a stage of lowering can crash the VM anywhere. A second test tells, since outside
// a campaign the back end tries its code on the reference interpreter first.
static bool crashed_in_vm(const Failure *failure) {
  return failure->kind == FAILURE_CRASH && strcmp(failure->culprit, CULPRIT_VM) == 0;
}

static Origin find_origin(Blamer *b, Failure *failure) {
  TestResult result;
  sandbox_test(b->checker, &b->c, (TestRequest){.blame_backend = backend_blame}, &b->arena,
               &result);
  if (result.failure.kind == FAILURE_NONE)
    return (Origin){0};
  *failure = result.failure;
  if (crashed_in_vm(failure)) // where it does so is a matter of chance
    failure->signature[0] = 0;
  Origin origin = {true, result.phase, .step = result.step};
  if (!failure->ours && (result.phase == PHASE_PASSES || result.phase == PHASE_COMPARISON))
    origin.step = blame_builtin_pass(b, &result, failure);
  origin.rewritten = b->rewritten;
  return origin;
}

static Blamer start_blame(Checker *checker, const Case *c, Rate rate) {
  Blamer b = {.checker = checker, .usual = checker->settings, .stats = checker->stats, .c = *c};
  b.items = pipeline_split(&b.arena, c->passes ? c->passes : "");
  checker->stats = NULL;
  checker->settings.mode = CHECK_THOROUGH;
  checker->settings.retries = flaky_retries(rate, STAKE_BLAME);
  return b;
}

static void end_blame(Blamer *b) {
  b->checker->settings = b->usual;
  b->checker->stats = b->stats;
  arena_destroy(&b->arena);
}

Origin blame_builtin(Checker *checker, const Case *c, Rate rate, Failure *failure) {
  Blamer b = start_blame(checker, c, rate);
  Origin origin = find_origin(&b, failure);
  end_blame(&b);
  return origin;
}

static Origin blame_foreign(Checker *checker, const Case *c, bool reduced, Rate rate,
                            Failure *failure) {
  const TargetClass *class = checker->target->class;
  Blamer b = start_blame(checker, c, rate);
  Origin origin = {0};
  if (b.items.count && !class->pipeline_is_set)
    origin = (Origin){true, PHASE_PASSES, .step = blame_foreign_pass(&b, failure)};
  if (class->blame && !failure->ours)
    class->blame(checker, &b.c, reduced, failure);
  end_blame(&b);
  return origin;
}

// The watch has named the stage that crashed or hung, so blame would tell no more.
static bool is_named(const Failure *failure) {
  return failure->input == NO_INPUT && !crashed_in_vm(failure) &&
         (failure->kind == FAILURE_CRASH || failure->kind == FAILURE_HANG);
}

static bool needs_tests(const Checker *checker, const Failure *failure) {
  return checker->target->class->traces_passes
             ? !is_named(failure)
             : !failure->ours && strcmp(failure->culprit, CULPRIT_EXPECTATION) != 0;
}

// With nothing to search with, a pass is guilty only if there is no other.
static void name_only_pass(const Case *c, Failure *failure) {
  Arena arena = {0};
  WordVec items = pipeline_split(&arena, c->passes ? c->passes : "");
  if (items.count == 1 && strcmp(failure->culprit, CULPRIT_PIPELINE) == 0)
    name_culprit(failure, target_item_name(items.at[0]));
  arena_destroy(&arena);
}

Origin blame_failure(Checker *checker, const Case *c, bool reduced, Rate rate, Failure *failure) {
  Origin origin = {0};
  if (needs_tests(checker, failure) && !is_lost(rate))
    origin = checker->target->class->traces_passes
                 ? blame_builtin(checker, c, rate, failure)
                 : blame_foreign(checker, c, reduced, rate, failure);
  if (is_flaky(rate))
    name_only_pass(c, failure);
  failure->rate = rate;
  return origin;
}

void triage_blame_after(Checker *checker, const Case *c, Rate so_far, Failure *failure) {
  Blamer b = start_blame(checker, c, (Rate){0});
  Rate rate = {0};
  // A search takes a run that passes for a sound pass, so it must know how far to trust one.
  bool searches = needs_tests(checker, failure) && !is_stepped(checker, &b.items, failure) &&
                  (checker->target->class->traces_passes || b.items.count > 1);
  checker->settings.hang_seconds *= is_time_out(failure) ? SHORT_HANG_SHARE : 1;
  if (searches || is_flaky(so_far))
    rate = flaky_retest(checker, c, (TestRequest){0}, so_far, 1, &b.arena, &(TestResult){0});
  end_blame(&b);
  blame_failure(checker, c, false, rate, failure);
  identity_complete(checker, c, false, NULL, failure);
}

void triage_blame(Checker *checker, const Case *c, Failure *failure) {
  triage_blame_after(checker, c, (Rate){0}, failure);
}

// Blame adds lines to the detail of the run that it went by.
static bool describes(const Failure *blamed, const Failure *run) {
  return blamed->kind == run->kind && blamed->input == run->input &&
         strstr(blamed->detail, run->detail);
}

static void repeat_blamed_run(Checker *checker, const Case *c, const Failure *blamed, Origin origin,
                              Arena *arena, TestResult *result) {
  Blamer b = start_blame(checker, c, blamed->rate);
  if (origin.reproduced && origin.phase != PHASE_SOURCE)
    b.c.passes = pipeline_join(&b.arena, b.items.at, origin.step + 1);
  TestResult again;
  sandbox_test(checker, &b.c, (TestRequest){.wants_evidence = true}, arena, &again);
  end_blame(&b);
  if (again.failure.kind == blamed->kind)
    *result = again;
}

Origin blame_with_evidence(Checker *checker, const Case *c, bool reduced, Rate rate, Arena *arena,
                           TestResult *result) {
  Failure blamed = result->failure;
  Origin origin = blame_failure(checker, c, reduced, rate, &blamed);
  const Failure *run = &result->failure;
  bool has_own_words = origin.phase == PHASE_BACKEND;
  bool runs_past_culprit =
      origin.reproduced && origin.phase != PHASE_SOURCE &&
      origin.step + 1 < pipeline_split(arena, c->passes ? c->passes : "").count;
  if (!has_own_words && (runs_past_culprit || !describes(&blamed, run)))
    repeat_blamed_run(checker, c, &blamed, origin, arena, result);
  if (blamed.kind != run->kind) {
    result->evidence.input = result->evidence.expected = result->evidence.actual = NULL;
  } else if (run->input != NO_INPUT) {
    if (!has_own_words && !describes(&blamed, run))
      snprintf(blamed.detail, sizeof blamed.detail, "%s",
               arena_printf(arena, "%.*s%s", (int)strcspn(run->detail, "\n"), run->detail,
                            strchrnul(blamed.detail, '\n')));
    blamed.input = run->input;
  }
  result->failure = blamed;
  return origin;
}

void triage_explain(Checker *checker, const Case *c, Arena *arena, Failure *failure,
                    Evidence *evidence) {
  enum { CONFIRMATIONS = 8 };
  Blamer b = start_blame(checker, c, (Rate){0});
  TestResult result;
  Rate rate = flaky_retest(checker, c, (TestRequest){.wants_evidence = true}, (Rate){0},
                           CONFIRMATIONS, arena, &result);
  end_blame(&b);
  if (is_lost(rate))
    result = (TestResult){.failure = *failure};
  blame_with_evidence(checker, c, false, rate, arena, &result);
  *failure = result.failure;
  *evidence = result.evidence;
}
