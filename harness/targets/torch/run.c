// Sending trials to PyTorch, and judging what comes back.
#include "harness/targets/torch/torch.h"
#include "harness/targets/worker/wire.h"
#include "oracle/compare.h"

#include <stdio.h>

typedef struct Sent {
  Trial *trial;
  IdVec inputs; // in the order of the runs
} Sent;

static json_t *list_inputs(Sent *sent, uint32_t repeats) {
  Trial *trial = sent->trial;
  Arena *arena = &trial->checker->arena;
  json_t *inputs = json_array();
  for (uint32_t i = 0; i < trial->c->inputs.count; i++) {
    if (!trial->judged[i])
      continue;
    const Input *input = &trial->c->inputs.at[i];
    DatumVec leaves = {0};
    wire_add_leaves(arena, &leaves, input->arguments, input->argument_count);
    json_array_append_new(inputs, wire_input(arena, &leaves, true));
    VEC_PUSH(arena, &sent->inputs, i);
  }
  for (uint32_t i = 0; i < repeats && sent->inputs.count; i++) {
    json_array_append(inputs, json_array_get(inputs, 0));
    VEC_PUSH(arena, &sent->inputs, sent->inputs.at[0]);
  }
  return inputs;
}

bool torch_read_results(WireReader *reader, Module *m, Outcome *outcome) {
  Signature signature = main_signature(m);
  outcome->result_count = signature.result_count;
  outcome->results = wire_read(reader, m, signature.results, signature.result_count);
  return outcome->results;
}

bool torch_read_arguments(WireReader *reader, Module *m, Outcome *outcome) {
  Signature signature = main_signature(m);
  outcome->argument_count = signature.param_count;
  outcome->arguments = wire_read(reader, m, signature.params, signature.param_count);
  return outcome->arguments;
}

void torch_compare(const TorchTest *test, Trial *trial, uint32_t input, const Outcome *actual) {
  if (trial_compare(trial, input, actual, test->culprit) ||
      outcomes_compare(&trial->checker->scratch, &trial->expected[input], actual, NULL) !=
          DIFFERENCE_SHARING)
    return;
  snprintf(trial->failure.signature, sizeof trial->failure.signature, "wrong sharing");
  if (test->ignores_sharing)
    trial->failure.kind = FAILURE_NONE;
}

static void judge_run(const TorchTest *test, Trial *trial, uint32_t input, const char *run) {
  WireReader reader;
  wire_start(&reader, &trial->checker->arena, run ? run : "", true);
  Outcome actual = {0};
  if (torch_read_results(&reader, trial->c->module, &actual) &&
      torch_read_arguments(&reader, trial->c->module, &actual))
    torch_compare(test, trial, input, &actual);
  else
    symptom_of_misfit(&reader, test->culprit, &trial->failure);
}

// An exception from the program itself is one more way to give a wrong result, and one from the
// compiler is a crash.
static void judge_trouble(Trial *trial, const json_t *reply, const char *culprit) {
  if (json_is_false(json_object_get(reply, "in_framework")) &&
      strcmp(worker_text(reply, "stage"), "run") == 0)
    failure_set(&trial->failure, FAILURE_WRONG_RESULT, culprit, "", "it raises %s\n%s",
                worker_text(reply, "error"), worker_text(reply, "detail"));
  else
    symptom_of_trouble(reply, culprit, CULPRIT_TORCH_EXPORTER, &trial->failure);
}

static void judge(const TorchTest *test, const Sent *sent, const json_t *reply) {
  const char *culprit = test->culprit;
  Trial *trial = sent->trial;
  const json_t *runs = json_object_get(reply, "runs");
  bool has_trouble = worker_has_trouble(reply);
  if (has_trouble && !runs)
    judge_trouble(trial, reply, culprit);
  for (uint32_t i = 0; i < sent->inputs.count && !trial_failed(trial); i++) {
    if (has_trouble && i == json_array_size(runs))
      judge_trouble(trial, reply, culprit);
    else
      judge_run(test, trial, sent->inputs.at[i], json_string_value(json_array_get(runs, i)));
    if (trial_failed(trial))
      trial->failure.input = sent->inputs.at[i];
  }
}

void torch_test(const TorchTest *test, json_t *request, Trial **trials, uint32_t count) {
  Checker *checker = trials[0]->checker;
  TorchState *state = checker->target->state;
  Sent *sent = ARENA_ZEROED(&checker->arena, Sent, count);
  json_t *programs = json_array();
  for (uint32_t i = 0; i < count; i++) {
    if (trial_failed(trials[i]))
      continue;
    const UserModel *model = model_of_case(checker->target, trials[i]->c);
    TorchProgram exported = {.text = ""};
    if (!model)
      exported = torch_checked_program(checker->target, trials[i]->c->module, test->dialect,
                                       test->items, &(Diag){0});
    if (!exported.text) {
      trial_skip(trials[i], NO_INPUT, UNJUDGED_UNSUPPORTED);
      continue;
    }
    Sent *next = &sent[json_array_size(programs)];
    next->trial = trials[i];
    json_t *program = worker_program(exported.text, worker_seconds(trials[i]));
    json_object_set_new(program, "is_whole", json_boolean(exported.is_whole));
    json_object_set_new(program, "inputs", list_inputs(next, test->repeats));
    if (model)
      json_object_set_new(program, "model", json_string(model->path_in_hex));
    if (test->prepare)
      test->prepare(trials[i], program);
    json_array_append_new(programs, program);
  }
  json_t *replies =
      worker_ask(&state->worker, request, programs, checker->settings.first_failure_suffices);
  for (size_t i = 0; i < json_array_size(replies); i++) {
    if (json_is_null(json_array_get(replies, i))) {
      trial_skip(sent[i].trial, NO_INPUT, UNJUDGED_UNSUPPORTED);
      continue;
    }
    judge(test, &sent[i], json_array_get(replies, i));
    if (test->finish)
      test->finish(test, sent[i].trial, json_array_get(replies, i));
  }
  json_decref(replies);
}

static void note_agreement(const TorchTest *test, Trial *trial, const json_t *reply) {
  (void)test, (void)reply;
  trial->evidence.note = "Eager PyTorch agrees with the oracle.";
}

void torch_ask_eager(Trial *trial, Dialect dialect, ItemSet items) {
  Trial eager = *trial, *only = &eager;
  eager.failure.kind = FAILURE_NONE;
  TorchTest test = {dialect, items, .culprit = "", .finish = note_agreement};
  torch_test(&test, json_pack("{ss}", "backend", ""), &only, 1);
  trial->evidence.note = eager.evidence.note;
  if (!trial_failed(&eager))
    return;
  failure_set(&trial->failure, FAILURE_WRONG_RESULT, CULPRIT_TORCH_EXPORTER, "eager mode disagrees",
              "eager PyTorch disagrees with the oracle: %s", eager.failure.detail);
  trial->failure.ours = true;
  trial->failure.input = eager.failure.input;
  trial->evidence = (Evidence){0};
}
