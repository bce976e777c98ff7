// The built-in compiler as a target, with users' plugins and filters among its passes.
#include "harness/targets/builtin.h"

#include "harness/audit/audit.h"
#include "harness/backend/backend.h"
#include "harness/check/essence.h"
#include "harness/plugin/filter.h"
#include "harness/plugin/plugin.h"
#include "harness/targets/targets.h"
#include "src/ir/clone.h"
#include "src/ir/print.h"

#include <stdio.h>

enum { BASE_REWRITES = 20000, REWRITES_PER_OP = 500 };

// The registry holds the built-in passes, then the plugins', then the filters.
typedef struct Builtin {
  uint32_t first_plugin, first_filter;
} Builtin;

static bool open_builtin(Target *target, const TargetOptions *options, Diag *diag) {
  Builtin *builtin = target->state = ARENA_ZEROED(&target->arena, Builtin, 1);
  registry_add_builtin(&target->registry);
  builtin->first_plugin = target->registry.count;
  for (uint32_t i = 0; i < options->plugin_count; i++)
    if (!plugin_load(&target->arena, &target->registry, options->plugins[i], diag))
      return false;
  builtin->first_filter = target->registry.count;
  for (uint32_t i = 0; i < options->filter_count; i++)
    if (!filter_register(&target->arena, &target->registry, options->filters[i], diag))
      return false;
  return true;
}

static const char *read_pipeline(Target *target, Arena *arena, const char *passes, Diag *diag) {
  Pipeline pipeline;
  return pipeline_parse(arena, &target->registry, passes, &pipeline, diag) ? passes : NULL;
}

static void run_source(Trial *trial) {
  Checker *checker = trial->checker;
  ArenaMark mark = arena_mark(&checker->scratch);
  watch_stage(checker->watch, "analysis", false);
  Audit *audit =
      checker->settings.skip_audit ? NULL : audit_new(&checker->scratch, trial->c->module);
  watch_stage(checker->watch, "oracle", true);
  Oracle *oracle = oracle_new(&checker->arena, trial->c->module);
  for (uint32_t i = 0; i < trial->c->inputs.count && !trial_failed(trial); i++) {
    trial_run_source(trial, oracle, i, audit ? audit_observer(audit) : NULL);
    if (audit && audit_found_miss(audit, &trial->failure))
      trial->failure.input = i;
  }
  if (audit && !trial_failed(trial) && checker->settings.mode == CHECK_THOROUGH)
    audit_found_missing_link(audit, &trial->failure);
  arena_release(&checker->scratch, mark);
}

void builtin_step_failure(const PipelineStep *step, const StepResult *result, const Diag *diag,
                          Failure *failure) {
  FailureKind kind = result->end == STEP_CRASHED ? FAILURE_CRASH
                     : result->end == STEP_HUNG  ? FAILURE_HANG
                                                 : FAILURE_INVALID_IR;
  // But for invalid IR, the first line of the message is the same whenever the trouble is.
  char first_line[sizeof failure->signature];
  snprintf(first_line, sizeof first_line, "%.*s", (int)strcspn(diag->message, "\n"), diag->message);
  const char *signature = kind == FAILURE_HANG  ? ""
                          : result->broken_rule ? result->broken_rule
                                                : first_line;
  failure_set(failure, kind, step->pass->name, signature, "%s", diag->message);
}

// A campaign tells changes from clean-up in the first runs of a pass, and then in a sample.
static bool sifts_changes(const Checker *checker, const PassCounts *counts) {
  enum { FIRST_RUNS = 128, SHARE = 64 };
  return counts && checker->settings.mode == CHECK_SAMPLED &&
         (pass_runs(counts) < FIRST_RUNS || pass_runs(counts) % SHARE == 0);
}

// `essence` is that of the program before the step, or 0.
static PassEffect effect_of(Trial *trial, StepEnd end, uint64_t essence) {
  if (end == STEP_CRASHED || end == STEP_HUNG)
    return EFFECT_UNSEEN;
  if (end == STEP_UNCHANGED)
    return EFFECT_NONE;
  if (!essence)
    return EFFECT_CHANGED;
  return end != STEP_INVALID_IR &&
                 essence == essence_hash(trial->c->module, &trial->checker->scratch)
             ? EFFECT_CLEANUP
             : EFFECT_BEYOND_CLEANUP;
}

static StepResult run_step(Trial *trial, const PipelineStep *step) {
  Checker *checker = trial->checker;
  const Builtin *builtin = checker->target->state;
  Watch *watch = checker->watch;
  watch_stage(watch, step->pass->name, false);
  if (step->registry_index >= builtin->first_plugin &&
      step->registry_index < builtin->first_filter) {
    watch_for_blocking();
    watch->must_not_block = true;
  }
  if (step->registry_index >= builtin->first_filter)
    filter_set_patience(step->pass, checker->settings.hang_seconds / checker->target->hang_seconds);
  // A pass that rewrites without end is caught here, long before its time is up.
  RewriteBudget *budget = &watch->budget;
  uint64_t allowance = BASE_REWRITES + (uint64_t)REWRITES_PER_OP * trial->c->module->op_count;
  uint64_t endless = budget->used + allowance;
  budget->limit = min_u64(checker->settings.rewrite_limit, endless);
  PassCounts *counts = checker->stats ? &checker->stats->passes[step->registry_index] : NULL;
  uint64_t essence =
      sifts_changes(checker, counts) ? essence_hash(trial->c->module, &checker->scratch) : 0;
  // The run counts even if it ends the process.
  if (counts) {
    checker->stats->passes_run++;
    counts->effects[EFFECT_UNSEEN]++;
  }
  Diag diag;
  StepResult result = pipeline_run_step(step, trial->c->module, &checker->scratch, &watch->budget,
                                        counts ? counts->rewrites : NULL, &diag);
  watch->must_not_block = false;
  if (counts) {
    counts->effects[EFFECT_UNSEEN]--;
    counts->effects[effect_of(trial, result.end, essence)]++;
  }
  if (budget->used == endless)
    failure_set(&trial->failure, FAILURE_HANG, step->pass->name, ENDLESS_SIGNATURE,
                "no end after %llu rewrites, the last of them %s", (unsigned long long)allowance,
                budget->last_pass->rewrites[budget->last_rewrite]);
  else if (result.end > STEP_CHANGED)
    builtin_step_failure(step, &result, &diag, &trial->failure);
  return result;
}

// Tells whether a pass changed the program.
static bool run_passes(Trial *trial) {
  Checker *checker = trial->checker;
  Pipeline pipeline;
  Diag diag;
  if (!pipeline_parse(&checker->arena, &checker->target->registry,
                      trial->c->passes ? trial->c->passes : "", &pipeline, &diag)) {
    failure_set(&trial->failure, FAILURE_INVALID_IR, "generator", "pipeline", "%s", diag.message);
    trial->failure.ours = true;
    return false;
  }
  bool changed = false;
  for (uint32_t i = 0; i < pipeline.count && !trial_failed(trial); i++) {
    checker->watch->step = i;
    StepResult result = run_step(trial, &pipeline.at[i]);
    changed |= result.end == STEP_CHANGED;
    trial_leave_undefined(trial, result.undefined);
  }
  return changed;
}

static void run_trial(Trial *trial) {
  Checker *checker = trial->checker;
  Module *m = trial->c->module;
  const Module *before = checker->settings.validate ? module_copy(&checker->arena, m) : NULL;
  if (checker->settings.wants_evidence)
    module_pin_names(m);
  checker->watch->phase = PHASE_PASSES;
  bool changed = run_passes(trial);
  if (checker->settings.wants_evidence) {
    watch_stage(checker->watch, "printer", true);
    trial->evidence.after = module_string(&checker->arena, m);
  }
  if (trial_failed(trial))
    return;
  checker->watch->phase = PHASE_COMPARISON;
  if (changed && !trial_compare_program(trial, before, m, 0, CULPRIT_PIPELINE))
    return;
  if (!checker->settings.skip_backend) {
    checker->watch->phase = PHASE_BACKEND;
    backend_check(trial);
  }
}

static void run(Target *target, Trial **trials, uint32_t count) {
  (void)target;
  for (uint32_t i = 0; i < count; i++)
    run_trial(trials[i]);
}

const TargetClass target_builtin = {
    .name = "builtin",
    .summary = "our passes, plugins and filters, then lowering and the VM",
    .open = open_builtin,
    .read_pipeline = read_pipeline,
    .run_source = run_source,
    .run = run,
    .needs_sandbox = true,
    .traces_passes = true,
};
