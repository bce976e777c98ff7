#include "harness/targets/torch/torchscript.h"

#include <math.h>
#include <stdio.h>

// clang-format off
#define PASS FRAMEWORK_PASS
static const Pass torchscript_passes[] = {
    FRAMEWORK_ITEM(STAGE, "frontend", "Compiles Python source, as torch.jit.script does, instead of parsing IR."),
    FRAMEWORK_ITEM(STAGE, "executor", "Runs on the default executor, which optimizes, instead of the interpreter."),
    FRAMEWORK_ITEM(STAGE, "alias_db", "Checks the alias database against what the oracle saw."),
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

enum { SURVEYED_PROGRAMS = 12 };

static const char *item_name(const Target *target, uint32_t item) {
  return target->registry.passes[item]->name;
}

static bool torchscript_open(Target *target, const TargetOptions *options, Diag *diag) {
  (void)options;
  target->batch_size = 24;
  target->program_size = 40;
  target->input_count = 3;
  target->hang_seconds = 2;
  bool opened =
      torch_open(target, &torch_framework, torchscript_passes, COUNT_OF(torchscript_passes), diag);
  // The last pass raises on any tuple that holds a number.
  target->default_pool =
      framework_items_text(target, &target->arena, ITEMS(0, target->registry.count - 1));
  return opened;
}

static const char *torchscript_read_pipeline(Target *target, Arena *arena, const char *passes,
                                             Diag *diag) {
  passes = framework_read_pipeline(target, arena, passes, diag);
  TorchState *state = target->state;
  const json_t *known = json_object_get(state->worker.greeting, "passes");
  IdVec pipeline = framework_pipeline(target, arena, passes);
  for (uint32_t i = 0; known && i < pipeline.count; i++) {
    const char *name = item_name(target, pipeline.at[i]);
    if (pipeline.at[i] >= FIRST_PASS && !json_object_get(known, name)) {
      diag_fail(diag, "%s has no pass '%s'", target->version, name);
      return NULL;
    }
  }
  return passes;
}

// What users run is `frontend,executor`, so that gets a share of its own.
static void torchscript_draw(const Target *target, Rng *rng, const WordVec *pool, Text *out) {
  ItemSet items = framework_pool_items(target, pool), usual = ITEM(FRONTEND) | ITEM(EXECUTOR);
  framework_add_items(out, target, torch_draw_styles(rng, items));
  if ((items & usual) == usual && rng_percent(rng, 8)) {
    framework_add_items(out, target, usual);
    return;
  }
  for (int32_t left = rng_between(rng, 1, 4); left > 0 && items & ~TORCH_STYLE_ITEMS;) {
    ItemSet drawn = items & ~TORCH_STYLE_ITEMS & ITEM(rng_below(rng, target->registry.count));
    framework_add_items(out, target, drawn);
    left -= drawn != 0;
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
}

// A pass takes well under a millisecond, and a known hang would else take most of a campaign's
// time. Some passes are quadratic, so the size of the program counts twice.
static double pass_seconds(const Trial *trial) {
  return fmax(0.02, worker_seconds(trial) * worker_patience(trial) / 10);
}

static void prepare(Trial *trial, json_t *program) {
  json_object_set_new(program, "pass_seconds", json_real(pass_seconds(trial)));
}

static Snapshot snapshot_of(Arena *scratch, const json_t *texts) {
  return (Snapshot){
      survey_hash(scratch, framework_word(worker_text(texts, "whole")), NULL),
      survey_hash(scratch, framework_word(worker_text(texts, "cleaned")), "= prim::Constant")};
}

// `snapshots` has the graph before each pass and after the last, as far as the survey came.
static void count_passes(Trial *trial, const IdVec *pipeline, const json_t *snapshots) {
  const Target *target = trial->checker->target;
  TorchState *state = target->state;
  Arena *scratch = &trial->checker->scratch;
  for (uint32_t i = 0, ran = 0; i < pipeline->count; i++) {
    PassEffect effect = EFFECT_UNSEEN;
    if (pipeline->at[i] >= FIRST_PASS && ++ran < json_array_size(snapshots))
      effect = survey_effect(snapshot_of(scratch, json_array_get(snapshots, ran - 1)),
                             snapshot_of(scratch, json_array_get(snapshots, ran)));
    survey_count(&state->worker.survey, trial, framework_word(item_name(target, pipeline->at[i])),
                 effect);
  }
}

static void survey(const TorchTest *test, json_t *names, const IdVec *pipeline, Trial **trials,
                   uint32_t count) {
  const Target *target = trials[0]->checker->target;
  TorchState *state = target->state;
  uint32_t size = json_array_size(names)
                      ? survey_size(&state->worker.survey, trials[0], count, SURVEYED_PROGRAMS)
                      : 0;
  bool *is_sent = ARENA_ZEROED(&trials[0]->checker->arena, bool, count);
  json_t *programs = json_array();
  for (uint32_t i = 0; i < size; i++) {
    const char *text = trial_failed(trials[i])
                           ? NULL
                           : torch_checked_export(target, trials[i]->c->module, test->dialect,
                                                  test->items, &(Diag){0});
    if (!text)
      continue;
    json_t *program = worker_program(text, worker_seconds(trials[i]));
    prepare(trials[i], program);
    json_array_append_new(programs, program);
    is_sent[i] = true;
  }
  json_t *request = json_pack("{sO sb sb}", "passes", names, "frontend",
                              test->dialect == DIALECT_SCRIPT, "survey", true);
  json_t *replies = worker_ask(&state->worker, request, programs, false);
  for (uint32_t i = 0, sent = 0; i < count; i++)
    count_passes(trials[i], pipeline,
                 is_sent[i] ? json_object_get(json_array_get(replies, sent++), "snapshots") : NULL);
  json_decref(replies);
}

// The graph has passed the linter, so a register without a value of its type is the interpreter's
// doing, whichever pass gave the graph its form.
static void note_bad_register(Failure *failure, const char *error) {
  if (failure->kind != FAILURE_WRONG_RESULT || !strstr(failure->detail, error) ||
      !(strstr(error, "but got None") || strstr(error, "/ivalue")))
    return;
  snprintf(failure->signature, sizeof failure->signature, "a register has lost its value");
  failure->shared = true;
}

static void finish(const TorchTest *test, Trial *trial, const json_t *reply) {
  (void)test;
  if (worker_has_trouble(reply)) {
    place_trouble(trial, reply);
    note_bad_register(&trial->failure, worker_text(reply, "error"));
  }
  if (*worker_text(reply, "after"))
    trial->evidence.after = arena_printf(&trial->checker->arena, "%s", worker_text(reply, "after"));
}

static void torchscript_run(Target *target, Trial **trials, uint32_t count) {
  Checker *checker = trials[0]->checker;
  IdVec pipeline = framework_pipeline(target, &checker->arena, trials[0]->c->passes);
  ItemSet items = framework_items(target, &checker->arena, trials[0]->c->passes);
  if (items & ITEM(ALIAS_DB))
    torch_audit_aliases(trials, count);
  json_t *names = json_array();
  for (uint32_t i = 0; i < pipeline.count; i++)
    if (pipeline.at[i] >= FIRST_PASS)
      json_array_append_new(names, json_string(item_name(target, pipeline.at[i])));
  bool frontend = items & ITEM(FRONTEND), executor = items & ITEM(EXECUTOR);
  TorchTest test = {frontend ? DIALECT_SCRIPT : DIALECT_GRAPH,
                    items,
                    executor ? EXECUTOR_REPEATS : 0,
                    items & ~TORCH_STYLE_ITEMS ? CULPRIT_PIPELINE : "interpreter",
                    prepare,
                    .finish = finish};
  torch_test(&test,
             json_pack("{sO sb sb sb}", "passes", names, "frontend", frontend, "executor", executor,
                       "show_graph", checker->settings.wants_evidence),
             trials, count);
  if (checker->stats)
    survey(&test, names, &pipeline, trials, count);
  json_decref(names);
  for (uint32_t i = 0; i < count; i++)
    if (trial_failed(trials[i]) && !trials[i]->failure.ours)
      torch_ask_eager(trials[i], DIALECT_PYTHON, items);
}

static bool fails_under(Checker *checker, const Case *c, ItemSet items, FailureKind kind,
                        Failure *failure) {
  return framework_fails_with(checker, c, items, failure) && failure->kind == kind &&
         !failure->ours;
}

// Most passes trust the alias database, and many run others, as the front end and the executor do.
// So one bug shows under many names, and the first in the registry that fails alone is guilty.
static bool find_inner_cause(Checker *checker, const Case *c, const char *culprit, Failure *cause) {
  const Target *target = checker->target;
  ItemSet items = framework_items(target, &checker->scratch, c->passes);
  ItemSet styles = items & TORCH_STYLE_ITEMS;
  if (items == styles) // it fails with no pass, and so with any
    return false;
  if (fails_under(checker, c, styles, FAILURE_WRONG_RESULT, cause) ||
      fails_under(checker, c, ITEM(ALIAS_DB), FAILURE_UNSOUND_ANALYSIS, cause))
    return true;
  int index = registry_find(&target->registry, framework_word(culprit), NULL);
  for (uint32_t item = FIRST_PASS; item < FIRST_OPTIONAL_PASS && (int)item != index; item++) {
    if (fails_under(checker, c, styles | ITEM(item), FAILURE_WRONG_RESULT, cause)) {
      snprintf(cause->culprit, sizeof cause->culprit, "%s", item_name(target, item));
      return true;
    }
  }
  return false;
}

static void torchscript_blame(Checker *checker, const Case *c, bool reduced, Failure *failure) {
  if (failure->kind != FAILURE_WRONG_RESULT || failure->shared)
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
    failure->shared = cause.shared;
  }
}

static const TargetLanguage language = {".py", torch_accepts, torchscript_export,
                                        .only_runs = true};

const TargetClass target_torchscript = {
    .name = "torchscript",
    .summary = "PyTorch's TorchScript: its passes, its alias database and its default executor",
    .open = torchscript_open,
    .close = torch_close,
    .read_pipeline = torchscript_read_pipeline,
    .draw_pipeline = torchscript_draw,
    .run = torchscript_run,
    .blame = torchscript_blame,
    .usual_passes = "frontend,executor",
    .language = &language,
};
