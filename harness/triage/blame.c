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

// Each test of another compiler costs a launch, so this searches by halves.
static void blame_foreign_pass(Blamer *b, Failure *failure) {
  uint32_t passing = 0, failing = b->items.count;
  while (failing - passing > 1) {
    TestResult result;
    uint32_t middle = (passing + failing) / 2;
    if (fails(b, middle, REWRITES_UNLIMITED, &result)) {
      *failure = result.failure;
      failing = middle;
    } else {
      passing = middle;
    }
  }
  if (strcmp(failure->culprit, CULPRIT_PIPELINE) == 0)
    name_culprit(failure, pipeline_item_name(b->items.at[failing - 1]));
  b->c.passes = pipeline_join(&b->arena, b->items.at, failing);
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
  // The VM crashes on values that went wrong earlier, so one bug shows in dozens of places.
  if (crashed_in_vm(failure))
    failure->signature[0] = 0;
  Origin origin = {true, result.phase, result.step};
  if (!failure->ours && (result.phase == PHASE_PASSES || result.phase == PHASE_COMPARISON))
    origin.step = blame_builtin_pass(b, &result, failure);
  return origin;
}

static Blamer start_blame(Checker *checker, const Case *c) {
  Blamer b = {.checker = checker, .usual = checker->settings, .stats = checker->stats, .c = *c};
  b.items = pipeline_split(&b.arena, c->passes ? c->passes : "");
  checker->stats = NULL;
  checker->settings.mode = CHECK_THOROUGH;
  return b;
}

static void end_blame(Blamer *b) {
  b->checker->settings = b->usual;
  b->checker->stats = b->stats;
  arena_destroy(&b->arena);
}

Origin blame_builtin(Checker *checker, const Case *c, Failure *failure) {
  Blamer b = start_blame(checker, c);
  Origin origin = find_origin(&b, failure);
  end_blame(&b);
  return origin;
}

static void blame_foreign(Checker *checker, const Case *c, bool reduced, Failure *failure) {
  const TargetClass *class = checker->target->class;
  Blamer b = start_blame(checker, c);
  if (b.items.count && !class->pipeline_is_set)
    blame_foreign_pass(&b, failure);
  if (class->blame && !failure->ours)
    class->blame(checker, &b.c, reduced, failure);
  end_blame(&b);
}

// The watch has named the stage that crashed or hung, so blame would tell no more.
static bool is_named(const Failure *failure) {
  return failure->input == NO_INPUT && !crashed_in_vm(failure) &&
         (failure->kind == FAILURE_CRASH || failure->kind == FAILURE_HANG);
}

void blame_failure(Checker *checker, const Case *c, bool reduced, Failure *failure) {
  if (checker->target->class->traces_passes) {
    if (!is_named(failure))
      blame_builtin(checker, c, failure);
  } else if (!failure->ours && strcmp(failure->culprit, CULPRIT_EXPECTATION) != 0) {
    blame_foreign(checker, c, reduced, failure);
  }
}

void triage_blame(Checker *checker, const Case *c, Failure *failure) {
  blame_failure(checker, c, false, failure);
}
