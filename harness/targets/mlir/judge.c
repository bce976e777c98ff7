// One batch: export, compile, read back, and compare on the oracle.
#include "harness/targets/mlir/export/export.h"
#include "harness/targets/mlir/files/test_file.h"
#include "harness/targets/mlir/files/unchanged.h"
#include "harness/targets/mlir/read/read.h"
#include "harness/targets/mlir/tool/downstream.h"

#include <stdio.h>

void mlir_write_module(const Mlir *mlir, Text *out, Arena *scratch, const Case *c,
                       const Import *import) {
  size_t start = out->length;
  text_add(out, "module {\n");
  if (import)
    text_add(out, import->functions);
  mlir_export_print_declarations(
      out, import ? import->printed : mlir_export_functions(out, scratch, c->module, mlir->major));
  text_add(out, mlir_scripts_for(scratch, c->passes, text_string(out) + start));
  text_add(out, "}\n");
}

void mlir_explain(const Mlir *mlir, const Job *job, const char *what, Word cause) {
  Doubt *doubt = &job->trial->checker->doubt;
  if (!*doubt->reason) {
    snprintf(doubt->reason, sizeof doubt->reason, "%s", what);
    snprintf(doubt->detail, sizeof doubt->detail, "%.*s", WORD_ARGS(cause));
  }
  if (mlir->explains)
    fprintf(stderr, "passfuzz: %s: %.*s\n", what, WORD_ARGS(cause));
}

void mlir_run_source(Trial *trial) {
  Checker *checker = trial->checker;
  trial->liberties |= mlir_liberties(&checker->arena, trial->c->passes) |
                      mlir_liberties(&checker->arena, checker->target->options.reference) |
                      mlir_downstream_liberties(&checker->arena, trial->c);
  Mlir *mlir = checker->target->state;
  if (checker->target->options.reader)
    mlir->imports = ((const Mlir *)checker->target->options.reader->state)->imports;
  const Module *m = trial->c->module;
  if (!mlir_find_import(mlir, &checker->scratch, trial->c))
    m = mlir_with_preconditions(&checker->arena, m);
  Oracle *oracle = oracle_new(&checker->arena, m);
  for (uint32_t i = 0; i < trial->c->inputs.count; i++)
    trial_run_source(trial, oracle, i, NULL);
}

static MlirSyntax *parse_in(Arena *arena, Word text, Diag *diag) {
  MlirSyntax *syntax = ARENA_ARRAY(arena, MlirSyntax, 1);
  return mlir_parse(arena, text.chars, syntax, diag) ? syntax : NULL;
}

// The functions of one part share the work.
static MlirSyntax *parse_output(Mlir *mlir, Word output, Diag *diag) {
  for (SharedOutput *shared = mlir->shared.at; shared != VEC_END(&mlir->shared); shared++) {
    if (shared->output.chars != output.chars)
      continue;
    if (!shared->syntax)
      shared->syntax = parse_in(&mlir->shared_arena, output, diag);
    return shared->syntax;
  }
  return parse_in(&mlir->program, output, diag);
}

// NULL if the reader cannot tell what the output does.
static const Module *read_output(Mlir *mlir, const Job *job, bool must_free, bool speculates) {
  Arena *arena = &mlir->program;
  arena_reset(arena);
  const Import *import = job->import;
  const char *reason = "its syntax";
  MlirReadOptions options = {.entry = import ? import->entry : "main",
                             .source = job->trial->c->module,
                             .source_text = import ? import->generic : NULL,
                             .frees_results = must_free,
                             .speculates = speculates,
                             .release = mlir->major,
                             .reason = &reason};
  Diag diag;
  MlirSyntax *syntax = parse_output(mlir, job->output, &diag);
  const Module *after = NULL;
  if (syntax) {
    Functions functions =
        import && import->ordinal ? mlir_functions(arena, syntax->root) : (Functions){0};
    const Function *entry =
        functions.count ? mlir_find_function(&functions, import->entry, import->ordinal) : NULL;
    options.module = entry ? entry->module : NULL;
    after = mlir_read(arena, &job->trial->checker->scratch, syntax, &options, &diag);
  }
  if (!after)
    mlir_explain(mlir, job, arena_printf(arena, "in the output: %s", reason),
                 mlir_word(diag.message));
  return after;
}

// To MLIR's users, a hang is one of the compiler.
static void name_symptom(Failure *failure) {
  const char *signature = failure->kind == FAILURE_HANG ? "does not end"
                          : strstr(failure->detail, "got poison")
                              ? "an uninitialized or poison value"
                              : NULL;
  if (!signature)
    return;
  failure->kind = FAILURE_WRONG_RESULT;
  snprintf(failure->signature, sizeof failure->signature, "%s", signature);
}

// Fusing into tiles computes a producer anew for each tile, and a chain of fusions multiplies that
// beyond any fuel.
static bool may_recompute(const Job *job) {
  const char *passes = job->trial->c->passes;
  return (passes && strstr(passes, "transform-interpreter{entry-point=fuse")) ||
         (job->import && strstr(job->import->module, "transform.structured.fuse"));
}

// Takes back a failure if it was only an access outside a tensor whose result does not matter.
static void allow_speculation(Mlir *mlir, const Job *job, bool must_free, Hazards forbidden) {
  Trial *trial = job->trial, first = *trial;
  const char *signature = trial->failure.signature;
  if ((strcmp(signature, hazard_summary(HAZARD_INDEX_CLAMPED_OFFSET)) != 0 &&
       strcmp(signature, hazard_summary(HAZARD_INDEX_OUT_OF_BOUNDS)) != 0) ||
      !mlir_word_contains(job->output, "\"tensor."))
    return;
  const Module *after = read_output(mlir, job, must_free, true);
  trial->failure.kind = FAILURE_NONE;
  if (!after || !trial_compare_program(trial, trial->c->module, after, forbidden, CULPRIT_PIPELINE))
    *trial = first;
}

// False if the output cannot be read.
static bool judge_on_oracle(Mlir *mlir, const Job *job, bool must_free) {
  Trial *trial = job->trial;
  watch_stage(trial->checker->watch, "mlir-reader", true);
  const Module *after = read_output(mlir, job, must_free, false);
  Hazards forbidden = trial->checker->target->forbidden | (must_free ? HAZARD_LEAK : 0);
  if (!after || trial_compare_program(trial, trial->c->module, after, forbidden, CULPRIT_PIPELINE))
    return after != NULL;
  allow_speculation(mlir, job, must_free, forbidden);
  if (trial->failure.kind == FAILURE_HANG && may_recompute(job)) {
    trial->failure.kind = FAILURE_NONE;
    trial_skip(trial, NO_INPUT, UNJUDGED_OUT_OF_FUEL);
  }
  if (trial_failed(trial) && mlir_may_rely_on_own_ops(mlir, &mlir->work, job)) {
    trial->failure.kind = FAILURE_NONE;
    mlir_explain(mlir, job, "it differs, but has ops that need --reference",
                 mlir_word(trial->failure.detail));
    trial_skip(trial, NO_INPUT, UNJUDGED_UNSUPPORTED);
  }
  if (trial_failed(trial))
    name_symptom(&trial->failure);
  return true;
}

// The JIT runs machine code, so it gets no call that the oracle has not followed.
static bool may_run_on_jit(const Mlir *mlir, const Job *job) {
  return !mlir->reference && (!job->import || job->import->may_run);
}

static const char *printed_form(const Mlir *mlir, const char *pipeline, OptFlags flags,
                                const Job *job) {
  Checker *checker = job->trial->checker;
  ProcessResult result =
      mlir_run_opt(mlir, &checker->arena, pipeline, flags | (job->import ? OPT_UNREGISTERED : 0),
                   job->text, checker->settings.hang_seconds);
  return process_succeeded(result.status) ? result.output.chars : NULL;
}

static const char *without_last_pass(Mlir *mlir, const Trial *trial) {
  WordVec items = pipeline_split(&mlir->work, mlir_passes_of(trial));
  const char *earlier = pipeline_join(&mlir->work, items.at, items.count - (items.count > 0));
  return mlir_anchored_pipeline(mlir, &mlir->work, earlier);
}

static void add_evidence(Mlir *mlir, Job *job) {
  const char *pipeline = job->pipeline;
  Trial *trial = job->trial;
  FailureKind kind = trial->failure.kind;
  if (kind == FAILURE_CRASH || kind == FAILURE_HANG)
    return;
  // Invalid IR has no custom form.
  OptFlags flags = kind == FAILURE_INVALID_IR ? OPT_UNVERIFIED | OPT_GENERIC : 0;
  // The passes might give something else in another run, so what was judged is only printed anew.
  Job judged = {trial, job->import, .text = job->output};
  trial->evidence.after = !flags && job->output.chars && !mlir->reference
                              ? printed_form(mlir, "", 0, &judged)
                              : printed_form(mlir, job->pipeline, flags, job);
  if (flags && trial->evidence.after)
    trial->evidence.before = printed_form(mlir, without_last_pass(mlir, trial), flags, job);
  if (kind != FAILURE_WRONG_RESULT || trial->evidence.note ||
      strcmp(trial->failure.signature, hazard_summary(HAZARD_INDEX_LEAK)) == 0)
    return;
  trial->evidence.note = may_run_on_jit(mlir, job)
                             ? mlir_confirm_on_jit(mlir, pipeline, job)
                             : "Not confirmed on the JIT: it has external calls or a transform "
                               "script, or needs --reference.";
}

static bool make_job(Mlir *mlir, Trial *trial, Job *job) {
  Arena *scratch = &trial->checker->scratch;
  *job = (Job){.trial = trial,
               .import = mlir_find_import(mlir, scratch, trial->c),
               .pipeline = mlir_anchored_pipeline(mlir, &mlir->work, trial->c->passes)};
  if (!job->import && !mlir_can_export(trial->c->module, scratch, &(Diag){0}))
    return false;
  if (job->import) {
    job->text = mlir_word(job->import->module);
    return true;
  }
  arena_reset(&mlir->program);
  Text text = {.arena = &mlir->program};
  mlir_write_module(mlir, &text, scratch, trial->c, job->import);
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
// caller, and that it copies those that are not the function's to give. A result that becomes a
// parameter is a copy too.
static bool is_outside_contract(const Module *m, const char *passes) {
  bool copies = mlir_deallocates(passes) || strstr(passes, "buffer-results-to-out-params");
  bool outside = false;
  FOR_FUNCS(func, m)
    outside |= copies && !returns_only_fresh_memory(m, func);
  return outside;
}

static bool has_judged_input(const Trial *trial) {
  return memchr(trial->judged, true, trial->c->inputs.count) != NULL;
}

// Tells whether the job is left to the JIT.
static bool judge(Mlir *mlir, Job *job) {
  Trial *trial = job->trial;
  const char *passes = mlir_passes_of(trial);
  bool must_free = !mlir->reference && mlir_promises_to_free(&mlir->work, passes);
  if (job->import && job->import->is_unread) {
    arena_reset(&mlir->program);
    if (job->import->entry && mlir_is_unchanged(&mlir->program, job->import, job->output.chars))
      return false;
    mlir_explain(mlir, job, "it cannot be read", mlir_word("it is only compiled"));
  } else if (is_outside_contract(trial->c->module, passes)) {
    mlir_explain(mlir, job, "a pass may copy a result",
                 mlir_word("a function returns a memref that it did not allocate"));
  } else if (!has_judged_input(trial) && !trial->checker->settings.validate) {
    return false;
  } else if (judge_on_oracle(mlir, job, must_free)) {
    return mlir->always_jit && !trial_failed(trial) && may_run_on_jit(mlir, job);
  } else if (may_run_on_jit(mlir, job)) {
    return true;
  }
  trial_skip(trial, NO_INPUT, UNJUDGED_UNSUPPORTED);
  return false;
}

bool mlir_judge_aside(Mlir *mlir, Trial *trial, Word output, const char *passes) {
  Checker *checker = trial->checker;
  if (!has_judged_input(trial) || is_outside_contract(trial->c->module, passes))
    return true;
  Trial aside = *trial;
  aside.judged = arena_copy(&mlir->work, trial->judged, trial->c->inputs.count);
  Checker usual = *checker;
  checker->stats = NULL;
  checker->settings.validate = NULL;
  bool is_read = judge_on_oracle(mlir, &(Job){&aside, .output = output},
                                 mlir_promises_to_free(&mlir->work, passes));
  checker->stats = usual.stats;
  checker->settings = usual.settings;
  checker->doubt = usual.doubt;
  trial->failure = aside.failure;
  return is_read;
}

// Neighbours with one pipeline run together.
static void judge_on_jit(Mlir *mlir, Job **jobs, uint32_t count) {
  for (uint32_t first = 0, end; first < count; first = end) {
    for (end = first + 1; end < count && strcmp(jobs[end]->pipeline, jobs[first]->pipeline) == 0;)
      end++;
    mlir_judge_on_jit(mlir, jobs[first]->pipeline, jobs + first, end - first);
  }
}

static void lower_outputs(Mlir *mlir, Job *jobs, uint32_t count) {
  const Job *before = arena_copy(&mlir->work, jobs, count * sizeof *jobs);
  mlir_compile_further(mlir, mlir->reference, jobs, count);
  for (uint32_t i = 0; i < count; i++) {
    if (before[i].output.chars && !jobs[i].output.chars) {
      mlir_explain(mlir, &jobs[i], "the reference passes fail", mlir_word("on the output"));
      trial_skip(jobs[i].trial, NO_INPUT, UNJUDGED_UNSUPPORTED);
    }
  }
}

void mlir_run(Target *target, Trial **trials, uint32_t count) {
  Mlir *mlir = target->state;
  Checker *checker = trials[0]->checker;
  Arena *arena = &mlir->work;
  arena_reset(arena);
  Job *jobs = ARENA_ARRAY(arena, Job, count), **unknown = ARENA_ARRAY(arena, Job *, count);
  uint32_t job_count = 0, unknown_count = 0;
  watch_stage(checker->watch, "exporter", true);
  for (uint32_t i = 0; i < count; i++)
    if (mlir->opt && mlir_pipeline_is_allowed(mlir, arena, mlir_passes_of(trials[i]), &(Diag){0}) &&
        make_job(mlir, trials[i], &jobs[job_count]))
      job_count++;
    else
      trial_skip(trials[i], NO_INPUT, UNJUDGED_UNSUPPORTED);

  mlir_choose_stepped(mlir, jobs, job_count);
  mlir_compile(mlir, jobs, job_count);
  mlir_count_passes(mlir, jobs, job_count);
  if (mlir->reference)
    lower_outputs(mlir, jobs, job_count);
  for (Job *job = jobs; job < jobs + job_count; job++)
    if (job->output.chars && judge(mlir, job))
      unknown[unknown_count++] = job;
  watch_stage(checker->watch, "mlir-jit", true);
  judge_on_jit(mlir, unknown, unknown_count);
  for (uint32_t i = 0; i < job_count; i++)
    mlir_find_guilty_step(mlir, &jobs[i]);
  for (uint32_t i = 0; i < job_count && checker->settings.wants_evidence; i++)
    add_evidence(mlir, &jobs[i]);
}
