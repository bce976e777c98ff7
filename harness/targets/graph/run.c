// Sending trials to the worker, and judging what comes back.
#include "harness/targets/graph/graph.h"
#include "harness/targets/worker/symptom.h"

#include <stdio.h>

enum { SURVEYED_PROGRAMS = 4 };
// A compiled program runs in microseconds, so one that hangs gets less time than its compiler.
#define RUN_SHARE_OF_TIME 0.1
// The stage in which a worker checks the output of a pass starts with this.
#define VERIFYING "verifying "

typedef struct GraphRun {
  Checker *checker;
  GraphState *state;
  Pipeline pipeline;
  const char *culprit;
} GraphRun;

void graph_run_source(Trial *trial) {
  const GraphCompiler *compiler = ((const GraphState *)trial->checker->target->state)->compiler;
  Arena *arena = &trial->checker->arena;
  const Module *m = trial->c->module;
  Oracle *oracle = oracle_new(arena, compiler->as_computed ? compiler->as_computed(arena, m) : m);
  for (uint32_t i = 0; i < trial->c->inputs.count; i++)
    trial_run_source(trial, oracle, i, NULL);
}

json_t *graph_input(Arena *arena, const Input *input) {
  DatumVec leaves = {0};
  wire_add_leaves(arena, &leaves, input->arguments, input->argument_count);
  return wire_input(arena, &leaves, false);
}

static json_t *request_for(const GraphRun *g, const char *job) {
  json_t *steps = json_array(), *styles = json_array(), *last = json_object();
  for (const PipelineStep *step = g->pipeline.at; step != VEC_END(&g->pipeline); step++) {
    if (graph_is_style(step->pass)) {
      json_array_append_new(styles, json_string(step->pass->name));
      continue;
    }
    json_t *item = json_pack("{ss}", "name", step->pass->name);
    for (uint32_t i = 0; i < step->pass->option_count; i++)
      json_object_set_new(item, step->pass->options[i].name, json_string(step->options[i].text));
    if (graph_is_last(step->pass)) {
      json_decref(last);
      last = item;
    } else {
      json_array_append_new(steps, item);
    }
  }
  return json_pack("{ss so so so sb}", "job", job, "styles", styles, "passes", steps, "last", last,
                   "show", g->checker->settings.wants_evidence);
}

// NULL if the compiler cannot take it.
static json_t *program_of(Trial *trial) {
  Diag diag;
  const char *text = graph_program(trial->checker->target, trial->c, &diag);
  if (!text)
    return NULL;
  json_t *program = worker_program(text, worker_seconds(trial)), *inputs = json_array();
  for (uint32_t i = 0; i < trial->c->inputs.count; i++)
    if (trial->judged[i] && !graph_only_compiles(trial->c))
      json_array_append_new(inputs, graph_input(&trial->checker->arena, &trial->c->inputs.at[i]));
  json_object_set_new(program, "inputs", inputs);
  json_object_set_new(program, "run_seconds", json_real(worker_seconds(trial) * RUN_SHARE_OF_TIME));
  return program;
}

// A run has what the program printed after its results.
static bool read_run(WireReader *reader, Module *m, const Outcome *expected, Outcome *actual) {
  Signature signature = main_signature(m);
  *actual = *expected;
  actual->results = wire_read(reader, m, signature.results, signature.result_count);
  if (!actual->results)
    return false;
  actual->trace.at = NULL;
  actual->trace.count = actual->trace.capacity = 0;
  for (uint32_t i = 0; i < expected->trace.count; i++) {
    const Datum *like = expected->trace.at[i].value;
    TypeId type = like->kind == TYPE_SCALAR
                      ? like->elem
                      : type_shaped(&m->types, TYPE_TENSOR, like->elem, like->shape);
    Datum **printed = wire_read(reader, m, &type, 1);
    if (!printed)
      return false;
    VEC_PUSH(reader->arena, &actual->trace, (TraceEntry){.value = *printed});
  }
  return !scan_peek(&reader->scanner) || diag_fail(&reader->diag, "it gives too many values");
}

static void judge_runs(const GraphRun *g, Trial *trial, const json_t *runs) {
  size_t next = 0;
  for (uint32_t i = 0; i < trial->c->inputs.count && !trial_failed(trial); i++) {
    if (!trial->judged[i])
      continue;
    const char *run = json_string_value(json_array_get(runs, next++));
    WireReader reader;
    Outcome actual;
    wire_start(&reader, &g->checker->arena, run ? run : "", false);
    if (read_run(&reader, trial->c->module, &trial->expected[i], &actual)) {
      trial_compare(trial, i, &actual, g->culprit);
    } else {
      symptom_of_misfit(&reader, g->culprit, &trial->failure);
      trial->failure.input = i;
    }
  }
}

static void judge_trouble(const GraphRun *g, Trial *trial, const json_t *reply) {
  const char *stage = worker_text(reply, "stage");
  bool is_invalid = strncmp(stage, VERIFYING, strlen(VERIFYING)) == 0;
  stage += is_invalid ? strlen(VERIFYING) : 0;
  bool is_pass = false;
  for (uint32_t i = 0; i < g->pipeline.count; i++)
    is_pass |= strcmp(g->pipeline.at[i].pass->name, stage) == 0;
  Failure *failure = &trial->failure;
  symptom_of_trouble(reply, is_pass ? stage : g->culprit, g->state->compiler->exporter, failure);
  if (is_invalid && failure->kind == FAILURE_CRASH)
    failure->kind = FAILURE_INVALID_IR;
  if (g->culprit == g->state->compiler->plain_run)
    snprintf(failure->rewrite, sizeof failure->rewrite, "%s", worker_text(reply, "part"));
}

static void judge(const GraphRun *g, Trial *trial, const json_t *reply) {
  Checker *checker = g->checker;
  if (*worker_text(reply, "after"))
    trial->evidence.after = arena_printf(&checker->arena, "%s", worker_text(reply, "after"));
  if (*worker_text(reply, "declined")) {
    snprintf(checker->doubt.reason, sizeof checker->doubt.reason, "the compiler declines it");
    snprintf(checker->doubt.detail, sizeof checker->doubt.detail, "%s",
             worker_text(reply, "declined"));
  }
  if (json_is_null(reply) || *worker_text(reply, "declined") ||
      (graph_only_compiles(trial->c) && !worker_has_trouble(reply)))
    trial_skip(trial, NO_INPUT, UNJUDGED_UNSUPPORTED);
  else if (worker_has_trouble(reply))
    judge_trouble(g, trial, reply);
  else
    judge_runs(g, trial, json_object_get(reply, "runs"));
}

// A survey's reply has an effect for each step that is no style.
static void count_passes(const GraphRun *g, Trial *trial, const json_t *reply) {
  static const PassEffect effects[] = {EFFECT_NONE, EFFECT_CLEANUP, EFFECT_BEYOND_CLEANUP};
  size_t next = 0;
  for (const PipelineStep *step = g->pipeline.at; step != VEC_END(&g->pipeline); step++) {
    const json_t *effect = graph_is_style(step->pass)
                               ? NULL
                               : json_array_get(json_object_get(reply, "effects"), next++);
    survey_count(&g->state->worker.survey, trial, framework_word(step->pass->name),
                 effect ? effects[(size_t)json_integer_value(effect) % COUNT_OF(effects)]
                        : EFFECT_UNSEEN);
  }
}

static void survey(const GraphRun *g, Trial **trials, const json_t *programs) {
  uint32_t count = (uint32_t)json_array_size(programs);
  if (!count || !g->checker->stats)
    return;
  uint32_t size = survey_size(&g->state->worker.survey, trials[0], count, SURVEYED_PROGRAMS);
  json_t *sample = json_array();
  for (uint32_t i = 0; i < size; i++)
    if (!trial_failed(trials[i]))
      json_array_append_new(sample, worker_program(worker_text(json_array_get(programs, i), "text"),
                                                   worker_seconds(trials[i])));
  json_t *replies = worker_ask(&g->state->worker, request_for(g, "survey"), sample, false);
  for (uint32_t i = 0, next = 0; i < count; i++)
    count_passes(g, trials[i], trial_failed(trials[i]) ? NULL : json_array_get(replies, next++));
  json_decref(replies);
}

void graph_run(Target *target, Trial **trials, uint32_t count) {
  Checker *checker = trials[0]->checker;
  GraphState *state = target->state;
  GraphRun g = {checker, state, graph_pipeline(target, &checker->arena, trials[0]->c->passes),
                state->compiler->plain_run};
  for (uint32_t i = 0; i < g.pipeline.count; i++)
    g.culprit = graph_is_style(g.pipeline.at[i].pass) ? g.culprit : CULPRIT_PIPELINE;
  Trial **sent = ARENA_ARRAY(&checker->arena, Trial *, count);
  json_t *programs = json_array();
  for (uint32_t i = 0; i < count; i++) {
    sent[json_array_size(programs)] = trials[i];
    // A graph that is undefined on all its inputs may be one that no compiler need accept.
    if (!trials[i]->has_defined_input || json_array_append_new(programs, program_of(trials[i])))
      trial_skip(trials[i], NO_INPUT, UNJUDGED_UNSUPPORTED);
  }
  json_t *replies = worker_ask(&state->worker, request_for(&g, "test"), json_incref(programs),
                               checker->settings.first_failure_suffices);
  for (size_t i = 0; i < json_array_size(replies); i++)
    judge(&g, sent[i], json_array_get(replies, i));
  survey(&g, sent, programs);
  json_decref(replies);
  json_decref(programs);
}
