// One batch: export, compile, read back, and compare on the oracle.
#include "harness/targets/mlir/mlir.h"

#include "harness/targets/mlir/export.h"
#include "harness/targets/mlir/read.h"
#include "oracle/compare.h"
#include "oracle/oracle.h"

#include <stdio.h>

// The reader's loops and checks take many steps for each element of an array op.
enum { READER_FUEL_FACTOR = 8 };

// An oversize shift and a saturating conversion only give poison, so a pass may speculate them.
static const Hazards undefined_behaviour =
    HAZARD_DIV_BY_ZERO | HAZARD_DIV_OVERFLOW | HAZARD_CLAMPED_OFFSET | HAZARD_BAD_STEP;

static const char *const fault_summaries[MLIR_FAULT_COUNT] = {
#define X(id, summary) summary,
    MLIR_FAULT_TABLE(X)
#undef X
};

void mlir_write_module(Text *out, Arena *scratch, const Case *c, const Import *import) {
  text_add(out, "module {\n");
  if (import)
    text_add(out, import->functions);
  mlir_export_print_declarations(out, import ? import->printed
                                             : mlir_export_functions(out, scratch, c->module, ""));
  text_add(out, "}\n");
}

void mlir_explain(const Mlir *mlir, const Job *job, const char *what, Word cause) {
  if (mlir->explains || (job->import && job->trial->checker->stats))
    fprintf(stderr, "passfuzz: %s: %.*s\n", what, WORD_ARGS(cause));
}

static Module *read_program(Mlir *mlir, const Job *job, const char *text, bool other_garbage,
                            Diag *diag) {
  Arena *arena = &mlir->program;
  MlirSyntax syntax;
  MlirReadOptions options = {job->import ? job->import->entry : "main", job->trial->c->module,
                             other_garbage, NULL};
  arena_reset(arena);
  if (!mlir_parse(arena, text, &syntax, diag))
    return NULL;
  return mlir_read(arena, &job->trial->checker->scratch, &syntax, &options, diag);
}

static void run_input(Trial *trial, Oracle *oracle, uint32_t input, Outcome *outcome) {
  trial->checker->watch->beats++;
  OracleOptions options = {.fuel = trial_fuel(trial, input) * READER_FUEL_FACTOR,
                           .watched = undefined_behaviour};
  oracle_run(oracle, &trial->c->inputs.at[input], &options, outcome);
}

// A user's program may itself use freed or uninitialized memory, which our IR cannot show. Under
// the full model and with other garbage, it then gives another outcome.
static void skip_undefined_inputs(Mlir *mlir, const Job *job) {
  Trial *trial = job->trial;
  const Module *m = read_program(mlir, job, job->import->generic, true, &(Diag){0});
  Oracle *oracle = m ? oracle_new(&mlir->program, m) : NULL;
  for (uint32_t i = 0; oracle && i < trial->c->inputs.count; i++) {
    Outcome outcome;
    if (!trial->judged[i])
      continue;
    run_input(trial, oracle, i, &outcome);
    if (!outcome_finished(&outcome) ||
        outcomes_compare(&trial->checker->scratch, &trial->expected[i], &outcome, NULL))
      trial_skip(trial, i, UNJUDGED_UNSUPPORTED);
  }
}

static const char *undefined_step(const Outcome *outcome) {
  if (outcome->hazards & undefined_behaviour)
    return hazard_summary((HazardIndex)__builtin_ctz(outcome->hazards & undefined_behaviour));
  uint64_t fault = outcome->assert_code - MLIR_FAULT_CODES;
  return outcome->end == END_ASSERT && fault < MLIR_FAULT_COUNT ? fault_summaries[fault] : NULL;
}

static void report_undefined(Trial *trial, uint32_t input, const char *step) {
  failure_set(&trial->failure, FAILURE_WRONG_RESULT, CULPRIT_PIPELINE, step,
              "only the transformed program reaches undefined behaviour: %s", step);
  trial->failure.input = input;
  if (!trial->checker->settings.wants_evidence)
    return;
  Text expected = {.arena = &trial->checker->arena};
  outcome_print(&expected, &trial->expected[input]);
  trial->evidence.expected = text_string(&expected);
  trial->evidence.actual = arena_printf(expected.arena, "undefined: %s", step);
}

// If other garbage gives another outcome, the wrong value is one that nothing has written.
static void note_garbage(Mlir *mlir, const Job *job, const Outcome *actual) {
  Trial *trial = job->trial;
  actual = outcome_copy(&mlir->work, actual);
  const Module *m = read_program(mlir, job, job->output.chars, true, &(Diag){0});
  Outcome other;
  run_input(trial, oracle_new(&mlir->program, m), trial->failure.input, &other);
  if (outcome_finished(&other) && outcomes_compare(&trial->checker->scratch, actual, &other, NULL))
    snprintf(trial->failure.signature, sizeof trial->failure.signature,
             "an uninitialized or poison value");
}

// False if the reader cannot tell what the output does.
static bool judge_on_oracle(Mlir *mlir, const Job *job, bool may_prove) {
  Trial *trial = job->trial;
  watch_stage(trial->checker->watch, "mlir-reader", true);
  Diag diag;
  const Module *after = read_program(mlir, job, job->output.chars, false, &diag);
  if (!after) {
    mlir_explain(mlir, job, "the output is left to the JIT", mlir_word(diag.message));
    return false;
  }
  Oracle *oracle = oracle_new(&mlir->program, after);
  for (uint32_t i = 0; i < trial->c->inputs.count && !trial_failed(trial); i++) {
    Outcome actual;
    if (!trial->judged[i])
      continue;
    run_input(trial, oracle, i, &actual);
    const char *step = undefined_step(&actual);
    if (step == fault_summaries[MLIR_FAULT_TOO_LARGE] || actual.end == END_OUT_OF_MEMORY)
      return false;
    if (step)
      report_undefined(trial, i, step);
    else if (!trial_compare(trial, i, &actual, CULPRIT_PIPELINE) && outcome_finished(&actual))
      note_garbage(mlir, job, &actual);
  }
  // To MLIR's users, a hang is one of the compiler.
  if (trial->failure.kind == FAILURE_HANG) {
    trial->failure.kind = FAILURE_WRONG_RESULT;
    snprintf(trial->failure.signature, sizeof trial->failure.signature, "does not end");
  }
  // A proof that fails adds its counterexample to the inputs.
  uint32_t input_count = trial->c->inputs.count;
  if (may_prove && !trial_failed(trial) && trial->checker->settings.validate)
    trial->checker->settings.validate(trial, trial->c->module, after, CULPRIT_PIPELINE);
  if (trial->c->inputs.count == input_count)
    return true;
  if (job->import)
    skip_undefined_inputs(mlir, job);
  return judge_on_oracle(mlir, job, false);
}

static const char *printed_form(const Mlir *mlir, const char *pipeline, OptFlags flags,
                                const Job *job) {
  Checker *checker = job->trial->checker;
  ProcessResult result = mlir_run_opt(mlir, &checker->arena, pipeline, flags, job->text,
                                      checker->settings.hang_seconds);
  return process_succeeded(result.status) ? result.output.chars : NULL;
}

static void add_evidence(Mlir *mlir, const char *pipeline, Job *job) {
  Trial *trial = job->trial;
  FailureKind kind = trial->failure.kind;
  if (kind == FAILURE_CRASH || kind == FAILURE_HANG)
    return;
  // Invalid IR has no custom form.
  OptFlags flags = kind == FAILURE_INVALID_IR ? OPT_UNVERIFIED | OPT_GENERIC : 0;
  trial->evidence.after = printed_form(mlir, pipeline, flags, job);
  if (flags && trial->evidence.after)
    trial->evidence.before = printed_form(mlir, "", flags, job);
  if (kind == FAILURE_WRONG_RESULT && !trial->evidence.note)
    trial->evidence.note = mlir_confirm_on_jit(mlir, pipeline, job);
}

static bool make_job(Mlir *mlir, Trial *trial, Job *job) {
  Arena *scratch = &trial->checker->scratch;
  *job = (Job){.trial = trial, .import = mlir_find_import(mlir, scratch, trial->c->module)};
  if (!job->import && !mlir_can_export(trial->c->module, scratch, &(Diag){0}))
    return false;
  if (job->import)
    skip_undefined_inputs(mlir, job);
  arena_reset(&mlir->program);
  Text text = {.arena = &mlir->program};
  mlir_write_module(&text, scratch, trial->c, job->import);
  job->text = (Word){arena_string(&mlir->work, text.chars, text.length), text.length};
  return true;
}

static bool returns_only_fresh_memory(const Module *m, FuncId func) {
  const Op *last = region_terminator(m, ir_func(m, func)->body);
  for (uint32_t i = 0; i < last->operand_count; i++) {
    if (!value_type(m, last->operands[i])->holds_mutable)
      continue;
    OpId maker = value_op(m, last->operands[i]);
    if (!maker || !kind_has(ir_op(m, maker)->kind, TRAIT_ALLOCATES) ||
        kind_has(ir_op(m, maker)->kind, TRAIT_VIEWS))
      return false;
    for (uint32_t k = 0; k < i; k++)
      if (last->operands[k] == last->operands[i])
        return false;
  }
  return true;
}

// MLIR's deallocation documents that a function hands the memrefs that it returns over to its
// caller, and that it copies those that are not the function's to give.
static bool is_outside_contract(const Module *m, const char *passes) {
  bool outside = false;
  FOR_FUNCS(func, m)
    outside |= mlir_deallocates(passes) && !returns_only_fresh_memory(m, func);
  return outside;
}

static bool has_judged_input(const Trial *trial) {
  return memchr(trial->judged, true, trial->c->inputs.count) != NULL;
}

void mlir_run(Target *target, Trial **trials, uint32_t count) {
  Mlir *mlir = target->state;
  Checker *checker = trials[0]->checker;
  Arena *arena = &mlir->work;
  arena_reset(arena);
  const char *passes = trials[0]->c->passes ? trials[0]->c->passes : "";
  bool may_run = mlir->opt && mlir_pipeline_is_allowed(mlir, arena, passes, &(Diag){0});
  Job *jobs = ARENA_ARRAY(arena, Job, count), **unknown = ARENA_ARRAY(arena, Job *, count);
  uint32_t job_count = 0, unknown_count = 0;
  watch_stage(checker->watch, "exporter", true);
  for (uint32_t i = 0; i < count; i++)
    if (may_run && make_job(mlir, trials[i], &jobs[job_count]))
      job_count++;
    else
      trial_skip(trials[i], NO_INPUT, UNJUDGED_UNSUPPORTED);

  const char *pipeline = mlir_anchored_pipeline(mlir, arena, passes);
  mlir_compile(mlir, pipeline, jobs, job_count);
  mlir_count_passes(mlir, passes, jobs, job_count);
  for (Job *job = jobs; job < jobs + job_count; job++) {
    if (job->output.chars && is_outside_contract(job->trial->c->module, passes)) {
      trial_skip(job->trial, NO_INPUT, UNJUDGED_UNSUPPORTED);
      continue;
    }
    if (!job->output.chars || (!has_judged_input(job->trial) && !checker->settings.validate))
      continue;
    bool is_judged = judge_on_oracle(mlir, job, true);
    if (!is_judged || (mlir->always_jit && !trial_failed(job->trial)))
      unknown[unknown_count++] = job;
  }
  watch_stage(checker->watch, "mlir-jit", true);
  mlir_judge_on_jit(mlir, pipeline, unknown, unknown_count);
  for (uint32_t i = 0; i < job_count && checker->settings.wants_evidence; i++)
    add_evidence(mlir, pipeline, &jobs[i]);
}
