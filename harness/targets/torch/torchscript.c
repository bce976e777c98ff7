#include "harness/targets/torch/torchscript.h"

#include "harness/targets/worker/pipeline.h"
#include "harness/targets/worker/subset.h"

#include <math.h>
#include <stdio.h>

// clang-format off
#define PASS(pass_name, pass_summary) {.name = (pass_name), .summary = (pass_summary)}
static const Pass torchscript_passes[] = {
    PASS("frontend", "Compiles Python source, as torch.jit.script does, instead of parsing IR."),
    PASS("executor", "Runs on the default executor, which optimizes, instead of the interpreter."),
    PASS("alias_db", "Checks the alias database against what the oracle saw."),
    PASS("dce_graph", "Removes dead code, with the alias database."),
    PASS("cse", "Merges equal nodes."),
    PASS("constant_propagation", "Folds constants, tensors and constant branches included."),
    PASS("constant_pooling", "Merges equal constants."),
    PASS("peephole", "Simplifies tensor, number, list and branch idioms."),
    PASS("remove_mutation", "Turns in-place ops and list writes into pure ones."),
    PASS("batch_mm", "Merges matrix products."),
    PASS("loop_unrolling", "Unrolls small loops."),
    PASS("constant_loop_unrolling", "Unrolls loops with a constant trip count."),
    PASS("constant_propagation_immutable_types", "Folds constants that cannot be written."),
    PASS("peephole_list_idioms", "Folds the lengths, items and slices of known lists."),
    PASS("refine_list_len", "The same, with the lengths that branch conditions imply."),
    PASS("refine_integer_values", "Uses the integer values that branch conditions imply."),
    PASS("inline", "Inlines calls, which only the front end leaves."),
    PASS("canonicalize", "Rebuilds the graph with its values renumbered."),
    PASS("create_functional_graphs", "Groups nodes that touch no written value, and inlines them."),
    PASS("create_autodiff_subgraphs", "Groups differentiable nodes, and inlines them."),
    PASS("move_before", "Moves each node up where the alias database allows it."),
    PASS("move_after", "Moves each node down where the alias database allows it."),
    PASS("refine_tuple_types", "Narrows the types of tuples. Not in the default pool."),
};
// clang-format on

// Telling whether a pass changed the graph costs as much as the pass, so after the first programs
// only a sample counts under the pass's name.
enum { COUNTED_AT_FIRST = 200, COUNTED_ONE_IN = 16 };

static bool torchscript_open(Target *target, const TargetOptions *options, Diag *diag) {
  (void)options;
  framework_register(target, torchscript_passes, COUNT_OF(torchscript_passes));
  // The last pass raises on any tuple that holds a number.
  Text pool = {.arena = &target->arena};
  for (size_t i = 0; i + 1 < COUNT_OF(torchscript_passes); i++)
    framework_pipeline_add(&pool, framework_word(torchscript_passes[i].name));
  target->default_pool = text_string(&pool);
  target->program_size = 40;
  target->input_count = 3;
  target->hang_seconds = 2;
  return torch_open(target, diag);
}

static bool torchscript_check_pipeline(Target *target, const char *passes, Diag *diag) {
  if (!framework_check_pipeline(target, passes, diag))
    return false;
  TorchState *state = target->state;
  const json_t *known = json_object_get(state->worker.greeting, "passes");
  arena_reset(&state->arena);
  IdVec pipeline = framework_pipeline(target, &state->arena, passes);
  for (uint32_t i = 0; known && i < pipeline.count; i++) {
    const char *name = torchscript_passes[pipeline.at[i]].name;
    if (pipeline.at[i] >= FIRST_PASS && !json_object_get(known, name))
      return diag_fail(diag, "%s has no pass '%s'", target->version, name);
  }
  return true;
}

// What users run is `frontend,executor`, so that gets a share of its own.
static void torchscript_draw(const Target *target, Rng *rng, const WordVec *pool, Text *out) {
  (void)target;
  if (framework_pool_has(pool, "frontend") && framework_pool_has(pool, "executor") &&
      rng_percent(rng, 6)) {
    text_add(out, "frontend,executor");
    return;
  }
  for (int32_t left = rng_between(rng, 1, 4); left > 0 && pool->count; left--)
    framework_pipeline_add(out, pool->at[rng_below(rng, pool->count)]);
}

static void count_passes(Trial *trial, const IdVec *pipeline, const json_t *reply, bool by_name) {
  size_t ran = 0;
  for (uint32_t i = 0; i < pipeline->count; i++) {
    bool changed = pipeline->at[i] >= FIRST_PASS &&
                   json_array_get(json_object_get(reply, "changed"), ran++) == json_true();
    trial_count_pass(trial, framework_word(by_name ? torchscript_passes[pipeline->at[i]].name : ""),
                     changed);
  }
}

// The worker's stage may say more than that the pipeline is guilty.
static void place_trouble(Trial *trial, const json_t *reply) {
  const char *stage = worker_text(reply, "stage");
  Failure *failure = &trial->failure;
  if (strcmp(stage, "lint") == 0 && json_object_get(reply, "error"))
    failure->kind = FAILURE_INVALID_IR;
  if (registry_find(&trial->checker->target->registry, framework_word(stage), NULL) >= 0)
    snprintf(failure->culprit, sizeof failure->culprit, "%s", stage);
  if (strcmp(failure->signature, failure->culprit) == 0)
    failure->signature[0] = 0;
  if (failure->ours)
    snprintf(failure->culprit, sizeof failure->culprit, "pytorch-exporter");
}

// A pass takes well under a millisecond, and a known hang would else take most of a campaign's
// time. Some passes are quadratic, so the size of the program counts twice.
static double pass_seconds(const Trial *trial) {
  return fmax(0.02, worker_seconds(trial) * worker_patience(trial) / 10);
}

static void run_passes(Trial *trial, const IdVec *pipeline, const char *text) {
  Checker *checker = trial->checker;
  TorchState *state = checker->target->state;
  json_t *names = json_array();
  for (uint32_t i = 0; i < pipeline->count; i++)
    if (pipeline->at[i] >= FIRST_PASS)
      json_array_append_new(names, json_string(torchscript_passes[pipeline->at[i]].name));
  bool executor = framework_pipeline_has(pipeline, EXECUTOR);
  bool counted = checker->stats &&
                 (state->run_count++ < COUNTED_AT_FIRST || state->run_count % COUNTED_ONE_IN == 0);
  json_t *request =
      json_pack("{ss so sb sb sb}", framework_pipeline_has(pipeline, FRONTEND) ? "source" : "graph",
                text, "passes", names, "executor", executor, "count_changes", counted, "show_graph",
                checker->wants_evidence);
  json_object_set_new(request, "pass_seconds", json_real(pass_seconds(trial)));
  json_t *reply = torch_test(trial, request, executor ? EXECUTOR_REPEATS : 0,
                             pipeline->count ? CULPRIT_PIPELINE : "interpreter");
  if (worker_has_trouble(reply))
    place_trouble(trial, reply);
  count_passes(trial, pipeline, reply, counted);
  if (*worker_text(reply, "after"))
    trial->evidence.after = arena_printf(&checker->arena, "%s", worker_text(reply, "after"));
  json_decref(reply);
}

static void run_trial(Target *target, Trial *trial) {
  Arena *arena = &trial->checker->arena;
  IdVec pipeline = framework_pipeline(target, arena, trial->c->passes);
  bool audits = framework_pipeline_has(&pipeline, ALIAS_DB);
  Dialect dialect = framework_pipeline_has(&pipeline, FRONTEND) ? DIALECT_PYTHON : DIALECT_GRAPH;
  TorchProgram program = torch_start_trial(trial, audits ? DIALECT_GRAPH : dialect);
  if (program.text && audits) {
    torch_audit_aliases(trial, &program);
    if (trial_failed(trial))
      trial->evidence.after = arena_printf(arena, "%s", program.text);
    else if (dialect != DIALECT_GRAPH)
      program = torch_start_trial(trial, dialect);
  }
  if (program.text && !trial_failed(trial))
    run_passes(trial, &pipeline, program.text);
  if (trial_failed(trial) && !trial->failure.ours)
    torch_ask_eager(trial);
}

static void torchscript_run(Target *target, Trial **trials, uint32_t count) {
  torch_run_each(target, trials, count, run_trial);
}

static bool fails_under(Checker *checker, const Case *c, const char *passes, FailureKind kind,
                        Failure *failure) {
  Case single = *c;
  single.passes = passes;
  Arena arena = {0};
  bool fails = check_isolated(checker, &single, &arena, failure, NULL);
  arena_destroy(&arena);
  return fails && failure->kind == kind && !failure->ours;
}

// Most passes trust the alias database, and many run others, as the front end and the executor do.
// So one bug shows under many names, and the first in the registry that fails alone is guilty.
static bool find_inner_cause(Checker *checker, const Case *c, const char *culprit, Failure *cause) {
  if ((c->passes && *c->passes && fails_under(checker, c, "", FAILURE_WRONG_RESULT, cause)) ||
      fails_under(checker, c, torchscript_passes[ALIAS_DB].name, FAILURE_UNSOUND_ANALYSIS, cause))
    return true;
  int index = registry_find(&checker->target->registry, framework_word(culprit), NULL);
  for (uint32_t item = FIRST_PASS; item < FIRST_OPTIONAL_PASS && (int)item != index; item++) {
    if (fails_under(checker, c, torchscript_passes[item].name, FAILURE_WRONG_RESULT, cause)) {
      snprintf(cause->culprit, sizeof cause->culprit, "%s", torchscript_passes[item].name);
      return true;
    }
  }
  return false;
}

static void torchscript_blame(Checker *checker, const Case *c, bool reduced, Failure *failure) {
  if (failure->ours || failure->kind != FAILURE_WRONG_RESULT)
    return;
  Failure cause, seen = *failure;
  bool has_cause = find_inner_cause(checker, c, seen.culprit, &cause);
  if (!reduced) {
    // A large program may hold a second bug, so the cause only sets such failures apart.
    if (has_cause)
      snprintf(failure->signature, sizeof failure->signature, "%s fails too", cause.culprit);
    return;
  }
  if (has_cause) {
    failure_set(failure, seen.kind, cause.culprit, cause.signature,
                "%s\nThat is under %s. Under %s alone: %s", seen.detail, seen.culprit,
                cause.culprit, cause.detail);
    failure->input = seen.input;
  }
  if (!*failure->signature)
    subset_sign(c->module, failure);
}

const TargetClass target_torchscript = {
    .name = "torchscript",
    .summary = "PyTorch's TorchScript: its passes, its alias database and its default executor",
    .open = torchscript_open,
    .close = torch_close,
    .check_pipeline = torchscript_check_pipeline,
    .draw_pipeline = torchscript_draw,
    .accepts = torch_accepts,
    .run = torchscript_run,
    .blame = torchscript_blame,
    .export_case = torchscript_export,
    .export_suffix = ".py",
};
