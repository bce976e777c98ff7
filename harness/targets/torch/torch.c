#include "harness/targets/torch/torch.h"

#include "harness/targets/worker/python.h"
#include "harness/targets/worker/subset.h"
#include "oracle/compare.h"

enum {
  TORCH_TYPES = 1 << TYPE_SCALAR | 1 << TYPE_TENSOR | 1 << TYPE_BUFFER | 1 << TYPE_TUPLE |
                1 << TYPE_LIST | 1 << TYPE_REF
};

static const Framework pytorch = {"PyTorch", "passfuzz_torch.py", "pip install torch numpy",
                                  "2.13."};

bool torch_open(Target *target, Diag *diag) {
  static const OpKind unsigned_ops[] = {OP_UDIV, OP_UREM, OP_UMIN, OP_UMAX, OP_USHR,
                                        OP_ULT,  OP_ULE,  OP_UGT,  OP_UGE,  OP_UCONVERT};
  Profile *profile = &target->profile;
  subset_restrict(profile);
  for (size_t i = 0; i < COUNT_OF(unsigned_ops); i++)
    profile->op_off[unsigned_ops[i]] = true;
  profile->feature_off[FEATURE_COMPOUND_SIGNATURE] = true;
  profile->avoided |= HAZARD_DIV_BY_ZERO | HAZARD_DIV_OVERFLOW | HAZARD_INT_OVERFLOW |
                      HAZARD_OVERSIZE_SHIFT | HAZARD_SATURATED_CONVERT | HAZARD_CLAMPED_OFFSET |
                      HAZARD_OVERLAPPING_WRITE | HAZARD_LONG_LIST;
  target->batch_size = 1;
  TorchState *state = ARENA_ZEROED(&target->arena, TorchState, 1);
  target->state = state;
  return worker_open(&state->worker, &pytorch, target, diag);
}

void torch_close(Target *target) {
  TorchState *state = target->state;
  worker_close(&state->worker);
  arena_destroy(&state->arena);
}

static TorchProgram checked_export(const Target *target, const Module *m, Dialect dialect,
                                   Diag *diag) {
  TorchState *state = target->state;
  arena_reset(&state->arena);
  if (!subset_accepts(target, &state->arena, m, TORCH_TYPES, diag))
    return (TorchProgram){0};
  TorchProgram program = torch_export(&state->arena, m, dialect);
  if (!program.text)
    diag_fail(diag, "the program is too large for the target %s, or too deeply nested for Python",
              target->class->name);
  return program;
}

bool torch_accepts(const Target *target, const Case *c, Diag *diag) {
  return checked_export(target, c->module, DIALECT_GRAPH, diag).text != NULL;
}

void torch_run_each(Target *target, Trial **trials, uint32_t count,
                    void (*run)(Target *, Trial *)) {
  for (uint32_t i = 0; i < count; i++) {
    run(target, trials[i]);
    if (trial_failed(trials[i]) && trials[i]->checker->first_failure_suffices)
      return;
  }
}

TorchProgram torch_start_trial(Trial *trial, Dialect dialect) {
  Diag diag;
  TorchProgram program = checked_export(trial->checker->target, trial->c->module, dialect, &diag);
  if (!program.text)
    trial_skip(trial, NO_INPUT, UNJUDGED_UNSUPPORTED);
  return program;
}

// Sends the request with the judged inputs, and lists them in `sent`.
static json_t *ask_to_run(Trial *trial, json_t *request, uint32_t repeats, IdVec *sent) {
  TorchState *state = trial->checker->target->state;
  json_t *inputs = json_array();
  for (uint32_t i = 0; i < trial->c->inputs.count; i++) {
    if (!trial->judged[i])
      continue;
    const Input *input = &trial->c->inputs.at[i];
    DatumVec leaves = {0};
    wire_add_leaves(&state->arena, &leaves, input->arguments, input->argument_count);
    json_array_append_new(inputs, wire_input(&state->arena, &leaves, true));
    VEC_PUSH(&state->arena, sent, i);
  }
  for (uint32_t i = 0; i < repeats && sent->count; i++) {
    json_array_append(inputs, json_array_get(inputs, 0));
    VEC_PUSH(&state->arena, sent, sent->at[0]);
  }
  json_object_set_new(request, "inputs", inputs);
  return worker_ask(&state->worker, request, worker_seconds(trial));
}

// If the run has values of other types than it should, `reader` says how.
static bool read_outcome(Trial *trial, const json_t *run, WireReader *reader, Outcome *outcome) {
  Module *m = trial->c->module;
  Signature signature = main_signature(m);
  const char *text = json_string_value(run);
  wire_start(reader, &trial->checker->arena, text ? text : "", true);
  *outcome =
      (Outcome){.result_count = signature.result_count, .argument_count = signature.param_count};
  outcome->results = wire_read(reader, m, signature.results, signature.result_count);
  if (outcome->results)
    outcome->arguments = wire_read(reader, m, signature.params, signature.param_count);
  return outcome->arguments != NULL;
}

// An exception from the program itself is one more way to give a wrong result, and one from the
// compiler is a crash.
static void judge_exception(Trial *trial, const json_t *run, const char *culprit) {
  if (json_is_true(json_object_get(run, "in_compiler")))
    worker_describe_trouble(run, culprit, &trial->failure);
  else
    failure_set(&trial->failure, FAILURE_WRONG_RESULT, culprit, "", "it raises %s\n%s",
                worker_text(run, "error"), worker_text(run, "detail"));
}

json_t *torch_test(Trial *trial, json_t *request, uint32_t repeats, const char *culprit) {
  IdVec sent = {0};
  json_t *reply = ask_to_run(trial, request, repeats, &sent);
  if (worker_has_trouble(reply))
    worker_describe_trouble(reply, culprit, &trial->failure);
  for (uint32_t i = 0; i < sent.count && !trial_failed(trial); i++) {
    const json_t *run = json_array_get(json_object_get(reply, "runs"), i);
    WireReader reader;
    Outcome actual;
    if (worker_has_trouble(run))
      judge_exception(trial, run, culprit);
    else if (read_outcome(trial, run, &reader, &actual))
      trial_compare(trial, sent.at[i], &actual, culprit);
    else
      failure_set(&trial->failure, FAILURE_WRONG_RESULT, culprit, "",
                  "a value has the wrong type or shape: %s", reader.diag.message);
    if (trial_failed(trial))
      trial->failure.input = sent.at[i];
  }
  return reply;
}

void torch_ask_eager(Trial *trial) {
  TorchState *state = trial->checker->target->state;
  const char *source = torch_export(&state->arena, trial->c->module, DIALECT_PYTHON).text;
  json_t *request =
      json_pack("{ss ss+}", "backend", "", "source", TORCH_PYTHON_IMPORTS, source ? source : "");
  IdVec sent = {0};
  json_t *reply = ask_to_run(trial, request, 0, &sent);
  Text difference = {.arena = &state->arena};
  uint32_t at = 0;
  for (; at < sent.count && !difference.length; at++) {
    const json_t *run =
        worker_has_trouble(reply) ? reply : json_array_get(json_object_get(reply, "runs"), at);
    WireReader reader;
    Outcome actual;
    if (worker_has_trouble(run))
      text_printf(&difference, "%s%s\n%s", worker_text(run, "died"), worker_text(run, "error"),
                  worker_text(run, "detail"));
    else if (read_outcome(trial, run, &reader, &actual))
      outcomes_compare(&trial->checker->scratch, &trial->expected[sent.at[at]], &actual,
                       &difference);
    else
      text_add(&difference, reader.diag.message);
  }
  json_decref(reply);
  if (!difference.length) {
    trial->evidence.note = "Eager PyTorch agrees with the oracle.";
    return;
  }
  failure_set(&trial->failure, FAILURE_WRONG_RESULT, "pytorch-exporter", "eager mode disagrees",
              "eager PyTorch disagrees with the oracle: %s", text_string(&difference));
  trial->failure.ours = true;
  trial->failure.input = sent.at[at - 1];
  trial->evidence = (Evidence){0};
}

bool torch_script_start(Text *out, Checker *checker, const Case *c, const Failure *failure,
                        Dialect dialect, bool as_text, Diag *diag) {
  TorchProgram program = checked_export(checker->target, c->module, dialect, diag);
  if (!program.text)
    return false;
  python_script_head(out, checker->target, failure,
                     as_text ? "from typing import Any\n\nimport torch\n" : TORCH_PYTHON_IMPORTS);
  if (as_text)
    text_printf(out, "\nPROGRAM = '''\\\n%s'''\n", program.text);
  else
    text_printf(out, "\n\n%s", program.text);
  return true;
}

static void print_argument(Text *out, const DatumVec *leaves, uint32_t index) {
  const Datum *leaf = leaves->at[index];
  if (wire_first_same(leaves, index) < index) {
    text_printf(out, "a%u", wire_first_same(leaves, index));
  } else if (leaf->kind == TYPE_SCALAR && wire_is_number(leaf->elem)) {
    python_datum(out, leaf);
  } else if (leaf->kind == TYPE_SCALAR) {
    text_add(out, "torch.tensor(");
    python_datum(out, leaf);
    text_printf(out, ", dtype=torch.%s)", python_dtype(leaf->elem));
  } else {
    text_printf(out, "s%u.as_strided(", wire_first_sharing(leaves, index));
    python_numbers(out, leaf->shape.dims, leaf->shape.rank);
    text_add(out, ", ");
    python_numbers(out, leaf->strides, leaf->shape.rank);
    text_printf(out, ", %u)", leaf->offset);
  }
}

static void print_input(Text *out, const DatumVec *leaves) {
  for (uint32_t i = 0; i < leaves->count; i++) {
    const Datum *leaf = leaves->at[i];
    if (leaf->kind != TYPE_SCALAR && wire_first_sharing(leaves, i) == i) {
      text_printf(out, "    s%u = torch.tensor(", i);
      python_cells(out, leaf->elem, leaf->cells, wire_storage_size(leaves, i));
      text_printf(out, ", dtype=torch.%s)\n", python_dtype(leaf->elem));
    }
    text_printf(out, "    a%u = ", i);
    print_argument(out, leaves, i);
    text_add_char(out, '\n');
  }
}

static const char script_observe[] =
    "\n\ndef versions():\n"
    "    return f\"PyTorch {torch.__version__}, Python {sys.version.split()[0]}\"\n"
    "\n\ndef leaves(value):\n"
    "    nested = isinstance(value, (tuple, list))\n"
    "    return [leaf for item in value for leaf in leaves(item)] if nested else [value]\n"
    "\n\ndef observe(results, arguments, expected):\n"
    "    \"\"\"Mutable tensors are numbered among the results and arguments together; `storages`\n"
    "    gives for each the first that shares its storage.\"\"\"\n"
    "    values = leaves([results, arguments])\n"
    "    plain = [value.tolist() if torch.is_tensor(value) else value for value in values]\n"
    "    split = len(values) - len(arguments)\n"
    "    first, storages = {}, {}\n"
    "    for i in expected[\"storages\"]:\n"
    "        storages[i] = first.setdefault(values[i].untyped_storage().data_ptr(), i)\n"
    "    return {\"results\": plain[:split], \"arguments\": plain[split:], \"storages\": "
    "storages}\n";

void torch_script_end(Text *out, Checker *checker, const Case *c, uint32_t repeats) {
  text_add(out, script_observe);
  python_script_tail(out, checker, c, &(ScriptInputs){print_input, repeats, true});
}
