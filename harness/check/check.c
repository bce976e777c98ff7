#include "harness/check/check.h"

#include "harness/check/baseline.h"
#include "harness/check/sandbox.h"
#include "oracle/compare.h"
#include "src/ir/print.h"
#include "src/ir/verify.h"

#include <errno.h>
#include <math.h>

enum {
  BASE_FUEL = 200000,
  FUEL_PER_OP = 2000,
  FUEL_PER_CELL = 16, // for each op and element of the largest argument, if that is more
  LARGE_KERNEL_FUEL = 2000000000,
  // A transformed program may use this many times the fuel of its source, plus BASE_FUEL.
  FUEL_MULTIPLE = 32,
  // Each of these earns a test one more time limit for each stage.
  OPS_PER_PATIENCE = 2000,
  FUEL_PER_PATIENCE = 2000000,
  // A source that needs this much fuel may be near the limits on memory and on the depth of calls.
  HEAVY_FUEL = 1000000,
};
// The outcomes of the sources may take this much, which leaves room for all that follows them.
#define MOST_SOURCE_BYTES (ARENA_DEFAULT_LIMIT / 4)

bool checker_init(Checker *checker, Target *target, Diag *diag) {
  *checker = (Checker){
      .target = target,
      .watch = watch_new(),
      .settings = {.rewrite_limit = REWRITES_UNLIMITED, .hang_seconds = target->hang_seconds}};
  return checker->watch || diag_fail(diag, "cannot get shared memory: %s", strerror(errno));
}

void checker_destroy(Checker *checker) {
  sandbox_close(checker);
  watch_free(checker->watch);
  arena_destroy(&checker->arena);
  arena_destroy(&checker->scratch);
}

static void be_patient(Trial *trial, uint64_t fuel) {
  Watch *watch = trial->checker->watch;
  double patience =
      1 + (double)trial->c->module->op_count / OPS_PER_PATIENCE + (double)fuel / FUEL_PER_PATIENCE;
  if (patience > watch->patience)
    watch->patience = patience;
}

void trial_skip(Trial *trial, uint32_t input, Unjudged reason) {
  Stats *stats = trial->checker->stats;
  trial->is_given_up |= input == NO_INPUT;
  for (uint32_t i = 0; i < trial->c->inputs.count; i++) {
    if (trial->judged[i] && (input == NO_INPUT || input == i)) {
      trial->judged[i] = false;
      if (stats)
        stats->unjudged[reason]++;
    }
  }
}

void trial_count_pass(Trial *trial, Word name, PassEffect effect) {
  Stats *stats = trial->checker->stats;
  if (!stats)
    return;
  stats->passes_run++;
  int index = registry_find(&trial->checker->target->registry, name, NULL);
  if (index >= 0)
    stats_count_pass(&stats->passes[index], effect);
}

void trial_count_event(Trial *trial, Event event) {
  if (trial->checker->stats)
    trial->checker->stats->events[event]++;
}

static bool blame_input(Trial *trial, uint32_t input, const Outcome *expected,
                        const Outcome *actual) {
  trial->failure.input = input;
  if (trial->checker->settings.wants_evidence) {
    trial->evidence.expected = outcome_string(&trial->checker->arena, expected);
    trial->evidence.actual = outcome_string(&trial->checker->arena, actual);
  }
  return false;
}

static bool fail_undefined(Trial *trial, uint32_t input, const Outcome *actual, HazardIndex hazard,
                           const char *culprit) {
  failure_set(&trial->failure, FAILURE_WRONG_RESULT, culprit, hazard_summary(hazard),
              hazard == HAZARD_INDEX_LEAK
                  ? "the passes promise to free all memory, but there is %s"
                  : "only the transformed program reaches undefined behaviour: %s",
              hazard_summary(hazard));
  return blame_input(trial, input, &trial->expected[input], actual);
}

// Whether the transformed program came to a limit of ours with little more work than its source.
static bool is_over_limit(const Outcome *expected, const Outcome *actual) {
  return (actual->end == END_TOO_DEEP || actual->end == END_OUT_OF_MEMORY) &&
         expected->fuel_used >= HEAVY_FUEL && actual->fuel_used / 4 <= expected->fuel_used;
}

bool trial_compare(Trial *trial, uint32_t input, const Outcome *actual, const char *culprit) {
  Checker *checker = trial->checker;
  const Outcome *expected = &trial->expected[input];
  Text difference = {.arena = &checker->arena};
  // Another compiler may pad and copy as it likes.
  if (is_over_limit(expected, actual) ||
      (actual->end == END_OUT_OF_MEMORY && checker->target->class->language)) {
    trial_skip(trial, input, UNJUDGED_OVER_LIMIT);
    return true;
  }
  if (actual->end == END_UNDEFINED && actual->cause == HAZARD_INDEX_UNDECIDED) {
    trial_skip(trial, input, (Unjudged)HAZARD_INDEX_UNDECIDED);
    return true;
  }
  if (actual->end == END_UNDEFINED)
    return fail_undefined(trial, input, actual, actual->cause, culprit);
  if (!outcome_finished(actual))
    failure_set(&trial->failure, FAILURE_HANG, culprit, "",
                "the source ends after %llu steps, and the transformed program does not (%s)",
                (unsigned long long)expected->fuel_used, outcome_string(&checker->arena, actual));
  else if (outcomes_compare(&checker->scratch, expected, actual, &difference) != DIFFERENCE_NONE)
    failure_set(&trial->failure, FAILURE_WRONG_RESULT, culprit, "", "%s", text_string(&difference));
  else
    return true;
  return blame_input(trial, input, expected, actual);
}

uint64_t trial_fuel(const Trial *trial, uint32_t input) {
  enum { LEAST_LOWERED_STEPS = 2000 };
  uint32_t multiple = trial->checker->target->fuel_multiple;
  uint64_t used = trial->expected[input].fuel_used;
  // A compiler that lowers makes even one step of a tiny program into thousands.
  return (multiple ? (used + LEAST_LOWERED_STEPS) * multiple : used * FUEL_MULTIPLE) + BASE_FUEL;
}

// A pass that computes values again can make a large program use all of a generous fuel, which
// would take a campaign minutes.
static uint64_t fuel_to_spare(const Trial *trial, uint32_t input) {
  enum { SPARE_FUEL = 32000000 };
  return trial->checker->settings.mode == CHECK_SAMPLED
             ? trial->expected[input].fuel_used * FUEL_MULTIPLE + SPARE_FUEL
             : UINT64_MAX;
}

bool trial_compare_program(Trial *trial, const Module *before, const Module *after,
                           Hazards forbidden, const char *culprit) {
  Checker *checker = trial->checker;
  watch_stage(checker->watch, "oracle", true);
  // The outcomes are not kept, unless evidence points into them.
  ArenaMark mark = arena_mark(&checker->arena);
  Oracle *oracle = oracle_new(&checker->arena, after);
  trial->forbidden = forbidden;
  for (uint32_t i = 0; i < trial->c->inputs.count; i++) {
    if (!trial->judged[i])
      continue;
    Outcome actual;
    uint64_t fuel = min_u64(trial_fuel(trial, i), fuel_to_spare(trial, i));
    be_patient(trial, fuel);
    checker->watch->beats++;
    oracle_run(oracle, &trial->c->inputs.at[i],
               &(OracleOptions){.fuel = fuel,
                                .watched = forbidden,
                                .poisoned = checker->target->profile.poisoned},
               &actual);
    if (actual.hazards & forbidden)
      return fail_undefined(trial, i, &actual, hazards_first(actual.hazards & forbidden), culprit);
    if (actual.end == END_OUT_OF_FUEL && fuel < trial_fuel(trial, i))
      trial_skip(trial, NO_INPUT, UNJUDGED_OUT_OF_FUEL);
    else if (!trial_compare(trial, i, &actual, culprit))
      return false;
  }
  arena_release(&checker->arena, mark);
  if (before && checker->settings.validate)
    checker->settings.validate(trial, before, after, culprit);
  return !trial_failed(trial);
}

// A program that ends soon on some input is no large kernel: its other inputs are only extreme. The
// first of many inputs may be such a one.
static bool may_be_large_kernel(const Trial *trial, uint32_t input, uint64_t usual_fuel) {
  for (uint32_t i = 0; i < input; i++)
    if (outcome_finished(&trial->expected[i]) && trial->expected[i].fuel_used < usual_fuel / 8)
      return false;
  return trial->checker->settings.source_fuel >= FUEL_FOR_USERS_PROGRAMS &&
         (input || trial->c->inputs.count <= 2);
}

static uint64_t fuel_for_ops(const Module *m) {
  const Region *body = ir_region(m, ir_func(m, module_main(m))->body);
  uint64_t cells = 0;
  for (uint32_t i = 0; i < body->param_count; i++)
    cells = max_u64(cells, value_type(m, body->params[i])->cell_count);
  return max_u64(FUEL_PER_OP, min_u64(FUEL_PER_CELL * cells, HEAVY_FUEL)) * m->op_count;
}

void trial_run_source(Trial *trial, Oracle *oracle, uint32_t input, const Observer *observer) {
  Checker *checker = trial->checker;
  uint64_t fuel = checker->settings.source_fuel ? checker->settings.source_fuel : BASE_FUEL;
  fuel += fuel < BASE_FUEL ? 0 : fuel_for_ops(trial->c->module);
  uint64_t most_fuel = may_be_large_kernel(trial, input, fuel) ? LARGE_KERNEL_FUEL : 0;
  be_patient(trial, max_u64(fuel, most_fuel));
  watch_stage(checker->watch, "oracle", true);
  Outcome *outcome = &trial->expected[input];
  ArenaMark mark = arena_mark(&checker->arena);
  checker->arena.limit = MOST_SOURCE_BYTES;
  oracle_run(oracle, &trial->c->inputs.at[input],
             &(OracleOptions){.fuel = fuel,
                              .watched = trial->watched,
                              .observer = observer,
                              .poisoned = checker->target->profile.poisoned,
                              .liberties = trial->liberties,
                              .most_fuel = most_fuel},
             outcome);
  checker->arena.limit = 0;
  if (outcome_finished(outcome))
    checker->watch->source_fuel = max_u64(checker->watch->source_fuel, outcome->fuel_used);
  else
    arena_release(&checker->arena, mark);
}

static void check_expectation(Trial *trial, uint32_t index) {
  Checker *checker = trial->checker;
  const Input *input = &trial->c->inputs.at[index];
  Text difference = {.arena = &checker->arena};
  if (outcome_compare_expected(&checker->scratch, input, &trial->expected[index], &difference) ==
      DIFFERENCE_NONE)
    return;
  // The expectation may also be one of the values that the target's poison and bounds allow.
  Input allowed = {.expected = &trial->expected[index], .expects_all = input->expects_all};
  if (outcome_compare_expected(&checker->scratch, &allowed, input->expected, NULL) ==
      DIFFERENCE_NONE)
    return;
  failure_set(&trial->failure, FAILURE_WRONG_RESULT, CULPRIT_EXPECTATION, "",
              "the program itself does not give what its input expects: %s",
              text_string(&difference));
  blame_input(trial, index, input->expected, &trial->expected[index]);
}

static bool verify_source(Trial *trial) {
  Checker *checker = trial->checker;
  watch_stage(checker->watch, "verifier", true);
  Flaw flaw;
  if (module_verify(trial->c->module, &checker->scratch, &flaw))
    return true;
  Diag diag;
  flaw_describe(trial->c->module, &flaw, &checker->scratch, &diag);
  failure_set(&trial->failure, FAILURE_INVALID_IR, "generator", flaw.rule, "%s", diag.message);
  trial->failure.ours = true;
  return false;
}

static Unjudged why_unfinished(const Outcome *outcome) {
  return outcome->end == END_UNDEFINED     ? (Unjudged)outcome->cause
         : outcome->end == END_OUT_OF_FUEL ? UNJUDGED_OUT_OF_FUEL
                                           : UNJUDGED_OVER_LIMIT;
}

static void run_source(void *context) {
  Trial *trial = context;
  Checker *checker = trial->checker;
  uint32_t count = trial->c->inputs.count;
  if (checker->target->class->run_source) {
    checker->target->class->run_source(trial);
  } else {
    Oracle *oracle = oracle_new(&checker->arena, trial->c->module);
    for (uint32_t i = 0; i < count; i++)
      trial_run_source(trial, oracle, i, NULL);
  }
  for (uint32_t i = 0; i < count && !trial_failed(trial); i++) {
    const Outcome *outcome = &trial->expected[i];
    if (!outcome_finished(outcome))
      trial_skip(trial, i, why_unfinished(outcome));
    else if (trial->c->inputs.at[i].expected)
      check_expectation(trial, i);
  }
  trial_leave_undefined(trial, checker->target->profile.avoided);
  for (uint32_t i = 0; i < count && !trial_failed(trial); i++)
    if (trial->expected[i].hazards & HAZARD_WIDE_BOUND)
      trial_skip(trial, i, (Unjudged)HAZARD_INDEX_WIDE_BOUND);
  for (uint32_t i = 0; i < count; i++)
    trial->has_defined_input |= trial->judged[i];
}

// Memory that our own stages need for a source is no fault of the compiler.
static void run_source_within_limits(Trial *trial) {
  Checker *checker = trial->checker;
  ArenaMark mark = arena_mark(&checker->arena);
  if (arena_guard(&checker->arena, &checker->scratch, run_source, trial))
    return;
  checker->arena.limit = 0;
  arena_release(&checker->arena, mark);
  arena_reset(&checker->scratch);
  Diag diag;
  arena_explain(&checker->scratch, "it", &diag);
  if (checker->watch->stage_is_ours)
    trial_skip(trial, NO_INPUT, UNJUDGED_OVER_LIMIT);
  else
    failure_set(&trial->failure, FAILURE_CRASH, checker->watch->stage, "out of memory", "%s",
                diag.message);
}

void trial_leave_undefined(Trial *trial, Hazards hazards) {
  trial->undefined |= hazards;
  for (uint32_t i = 0; hazards && !trial_failed(trial) && i < trial->c->inputs.count; i++)
    if (trial->expected[i].hazards & hazards)
      trial_skip(trial, i, (Unjudged)__builtin_ctz(trial->expected[i].hazards & hazards));
}

// Trial is large, and only its failure's kind needs clearing.
static void start_trial(Checker *checker, Trial *trial, Hazards watched) {
  uint32_t count = trial->c->inputs.count;
  trial->checker = checker;
  trial->new_code = trial->compile_microseconds = 0;
  trial->expected = ARENA_ZEROED(&checker->arena, Outcome, count);
  trial->judged = memset(ARENA_ARRAY(&checker->arena, bool, count), true, count);
  trial->undefined = 0;
  trial->has_defined_input = trial->is_given_up = false;
  trial->watched = watched;
  trial->liberties = checker->target->profile.liberties;
  trial->failure.kind = FAILURE_NONE;
  trial->evidence = (Evidence){0};
  be_patient(trial, 0);
  if (checker->stats) {
    checker->stats->programs++;
    checker->stats->ops += module_size(trial->c->module);
    checker->stats->inputs += count;
  }
}

static void count_end(Stats *stats, const Trial *trial) {
  bool was_compared = !trial_failed(trial) || trial->failure.input != NO_INPUT;
  uint64_t judged = 0;
  for (uint32_t i = 0; was_compared && i < trial->c->inputs.count; i++)
    judged += trial->judged[i];
  stats->inputs_judged += judged;
  stats->programs_judged += judged > 0;
  stats->programs_given_up += trial->is_given_up;
}

void check_batch(Checker *checker, Trial *trials, uint32_t count) {
  arena_reset(&checker->arena);
  arena_reset(&checker->scratch);
  Watch *watch = checker->watch;
  watch->phase = PHASE_SOURCE;
  watch->patience = 1;
  watch->source_fuel = 0;
  watch->has_defined_input = false;
  watch->budget = (RewriteBudget){.limit = checker->settings.rewrite_limit};
  Target *target = checker->target;
  Hazards watched = count ? target_hazards(target, &checker->arena, trials[0].c->passes) : 0;
  Trial **passing = ARENA_ARRAY(&checker->arena, Trial *, count);
  uint32_t passing_count = 0;
  for (Trial *trial = trials; trial < trials + count; trial++) {
    start_trial(checker, trial, watched);
    if (verify_source(trial))
      run_source_within_limits(trial);
    watch->has_defined_input = trial->has_defined_input;
    if (!trial_failed(trial) && !trial->is_given_up)
      passing[passing_count++] = trial;
  }
  // Sources may have far more fuel than they use, and a hang is to be the same in every command.
  double ample = watch->patience;
  watch->patience = 1;
  for (uint32_t i = 0; i < passing_count; i++)
    be_patient(passing[i], FUEL_MULTIPLE * watch->source_fuel);
  watch->patience = fmin(watch->patience, ample);
  if (passing_count) {
    watch->phase = PHASE_PASSES;
    watch_stage(watch, target->class->name, true);
    target->class->run(target, passing, passing_count);
  }
  if (checker->baseline)
    baseline_excuse(checker, trials, count);
  for (Trial *trial = trials; checker->stats && trial < trials + count; trial++)
    count_end(checker->stats, trial);
}
