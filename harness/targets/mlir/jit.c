// Runs programs through the passes, MLIR's own lowering and its JIT.
//
// The driver is in the module before the passes run, so they may change any signature. The lowering
// has bugs too, so a difference counts only if the program is right without the passes.
#include "harness/targets/mlir/mlir.h"

#include "harness/targets/mlir/adapter.h"
#include "harness/targets/mlir/export.h"
#include "oracle/compare.h"
#include "src/analysis/call_graph.h"

// Each program costs far more here than in the passes, and one that fails loses its group.
enum { GROUP_SIZE = 16 };

#define RUN_SECONDS 5.0
#define RUN_SECONDS_PER_BYTE 2e-5

typedef struct JitRun {
  enum { JIT_PRINTED, JIT_DIED, JIT_NOT_BUILT } end;
  const char *output; // what is left to read
  const char *cause;  // unless it printed
} JitRun;

// Some releases' bufferizer declines recursion, so it runs only where it is needed. Layouts that it
// infers for results can leave invalid IR.
static const char *lowering(Arena *arena, const char *text, bool without_analysis) {
  const char *bufferize = arena_printf(
      arena,
      "convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries "
      "allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map%s},",
      without_analysis ? " copy-before-write" : "");
  bool has_vectors = strstr(text, "vector.");
  return arena_printf(
      arena,
      "%sconvert-bufferization-to-memref,convert-linalg-to-loops,%sexpand-strided-metadata,"
      "%slower-affine,arith-expand,convert-scf-to-cf,%sconvert-to-llvm,reconcile-unrealized-casts",
      strstr(text, "tensor<") ? bufferize : "", has_vectors ? "convert-vector-to-scf," : "",
      strstr(text, "linearize_index") ? "affine-expand-index-ops," : "",
      has_vectors ? "convert-func-to-llvm,convert-vector-to-llvm," : "");
}

const char *mlir_lowering(Arena *arena, const char *text) {
  return lowering(arena, text, false);
}

static ElemSet write_program(Text *out, Arena *scratch, const Case *c, const Import *import,
                             const bool *wanted, const char *prefix) {
  if (!import) {
    ElemSet printed = mlir_export_functions(out, scratch, c->module, prefix);
    return printed | mlir_export_driver(out, scratch, c, wanted, prefix, "main");
  }
  text_add(out, import->functions);
  text_add(out, import->adapter ? import->adapter : "");
  const char *entry = import->adapter ? MLIR_ADAPTER : import->entry;
  return import->printed | mlir_export_driver(out, scratch, c, wanted, prefix, entry);
}

void mlir_write_runnable(Text *out, Arena *scratch, const Case *c, const Import *import,
                         const bool *wanted) {
  text_add(out, "module {\n");
  mlir_export_print_definitions(out, scratch, write_program(out, scratch, c, import, wanted, ""));
  text_add(out, "}\n");
}

// All the programs in one flat module, under names of their own.
static Word write_batch(Arena *arena, Job *const *jobs, uint32_t count) {
  Text text = {.arena = arena};
  Arena *scratch = &jobs[0]->trial->checker->scratch;
  ElemSet printed = 0;
  for (uint32_t i = 0; i < count; i++)
    printed |=
        write_program(&text, scratch, jobs[i]->trial->c, jobs[i]->import, jobs[i]->trial->judged,
                      count > 1 ? arena_printf(arena, "p%u_", i) : "");
  mlir_export_print_definitions(&text, scratch, printed);
  if (count > 1) {
    text_add(&text, "func.func @" MLIR_DRIVER "() {\n");
    for (uint32_t i = 0; i < count; i++)
      text_printf(&text, "func.call @p%u_" MLIR_DRIVER "() : () -> ()\n", i);
    text_add(&text, "return\n}\n");
  }
  return mlir_word(text_string(&text));
}

static const char *cause_of(Arena *arena, const ProcessResult *result) {
  Word error = mlir_first_error(mlir_word_of(result->errors));
  return error.length ? arena_printf(arena, "%.*s", WORD_ARGS(error))
                      : process_describe(arena, result->status);
}

// A bufferization that stops at function boundaries leaves to_tensor ops that the next one declines
// unless they are `restrict`. No op writes to those tensors, so the promise changes nothing.
static const char *with_restrict(Arena *arena, Word text) {
  static const char op[] = "bufferization.to_tensor %";
  Text marked = {.arena = arena};
  const char *at = text.chars, *end = at + text.length;
  for (const char *next; (next = memmem(at, (size_t)(end - at), op, strlen(op))); at = next) {
    next = strchrnul(next + strlen(op), ' ');
    text_add_chars(&marked, at, (size_t)(next - at));
    text_add(&marked, mlir_starts_with(next, " restrict") ? "" : " restrict");
  }
  text_add_chars(&marked, at, (size_t)(end - at));
  return text_string(&marked);
}

static JitRun run_jobs(Mlir *mlir, const char *pipeline, Job *const *jobs, uint32_t count,
                       bool without_analysis) {
  Arena *arena = &mlir->work;
  Word text = write_batch(arena, jobs, count);
  double seconds = RUN_SECONDS + RUN_SECONDS_PER_BYTE * (double)text.length;
  ProcessResult result;
  for (int lowers = !*pipeline; lowers < 2; lowers++) {
    text = lowers ? mlir_word(with_restrict(arena, text)) : text;
    const char *passes = lowers ? lowering(arena, text.chars, without_analysis) : pipeline;
    result = mlir_run_opt(mlir, arena, passes, 0, text, seconds);
    if (!process_succeeded(result.status))
      return (JitRun){JIT_NOT_BUILT, "", cause_of(arena, &result)};
    text = mlir_word_of(result.output);
  }
  const char *argv[] = {mlir->runner, "-e",
                        MLIR_DRIVER,  "--entry-point-result=void",
                        "-O0",        arena_printf(arena, "--shared-libs=%s", mlir->runtime),
                        NULL};
  // A runner that is built for perf leaves a dump of each run, unless it has no folder for it.
  ProcessSpec spec = {.argv = argv,
                      .environment = (const char *[]){"LLVM_DISABLE_SYMBOLIZATION=1",
                                                      "JITDUMPDIR=/dev/null", NULL}};
  if (!process_run(arena, &spec, text.chars, text.length, seconds, &result, &(Diag){0}))
    return (JitRun){JIT_NOT_BUILT, "", "the runner does not start"};
  if (process_succeeded(result.status))
    return (JitRun){JIT_PRINTED, result.output.chars, NULL};
  bool refused = result.status.end == PROCESS_EXITED || strstr(result.errors.chars, "LLVM ERROR");
  return (JitRun){refused ? JIT_NOT_BUILT : JIT_DIED, "", cause_of(arena, &result)};
}

// Reads all the runs of one program, and reports the first difference if there is a `culprit`.
static bool agrees(Mlir *mlir, JitRun *run, Trial *trial, const char *culprit) {
  if (run->end != JIT_PRINTED && culprit)
    failure_set(&trial->failure, FAILURE_WRONG_RESULT, culprit, "dies on the JIT",
                "on the JIT, the program ends with %s", run->cause);
  bool same = run->end == JIT_PRINTED;
  for (uint32_t i = 0; i < trial->c->inputs.count && run->end == JIT_PRINTED; i++) {
    if (!trial->judged[i])
      continue;
    Outcome actual = mlir_take_printed(&mlir->work, &run->output, &trial->expected[i]);
    same = same && (culprit ? trial_compare(trial, i, &actual, culprit)
                            : !outcomes_compare(&trial->checker->scratch, &trial->expected[i],
                                                &actual, NULL));
  }
  return same;
}

// The bug may lie in the bufferizer's analysis, which the lowering uses too, but can do without.
static bool is_right_without_passes(Mlir *mlir, Job *job, const char *pipeline) {
  JitRun run = run_jobs(mlir, "", &job, 1, false);
  if (agrees(mlir, &run, job->trial, NULL))
    return true;
  if (!strstr(pipeline, "one-shot-bufferize"))
    return false;
  run = run_jobs(mlir, "", &job, 1, true);
  return agrees(mlir, &run, job->trial, NULL);
}

static void judge_alone(Mlir *mlir, const char *pipeline, Job *job, JitRun run) {
  Trial *trial = job->trial;
  JitRun copy = run;
  if (agrees(mlir, &copy, trial, NULL))
    return;
  if (run.end != JIT_NOT_BUILT && *pipeline && is_right_without_passes(mlir, job, pipeline)) {
    agrees(mlir, &run, trial, CULPRIT_PIPELINE);
    trial->evidence.note = "Found on the JIT, where the program is right without the passes.";
  } else if (run.end != JIT_NOT_BUILT && mlir->always_jit) {
    agrees(mlir, &run, trial, "lowering");
    trial->evidence.note = "The JIT differs from the oracle even without the passes.";
  } else {
    mlir_explain(mlir, job, "the JIT cannot judge the program",
                 mlir_word(run.cause ? run.cause : "it is wrong without the passes too"));
    trial_skip(trial, NO_INPUT, UNJUDGED_UNSUPPORTED);
  }
}

static void judge_together(Mlir *mlir, const char *pipeline, Job **jobs, uint32_t count) {
  bool has_import = false;
  for (uint32_t i = 0; i < count; i++)
    has_import |= jobs[i]->import != NULL;
  ArenaMark mark = arena_mark(&mlir->work);
  JitRun run = {.end = JIT_NOT_BUILT};
  if (count == 1 || !has_import)
    run = run_jobs(mlir, pipeline, jobs, count, false);
  if (count == 1) {
    judge_alone(mlir, pipeline, jobs[0], run);
  } else if (run.end == JIT_PRINTED) {
    for (uint32_t i = 0; i < count; i++) {
      JitRun own = run;
      if (agrees(mlir, &run, jobs[i]->trial, NULL))
        continue;
      // Passes may have mixed the programs of a group, so only a run alone can convict them.
      if (*pipeline)
        judge_together(mlir, pipeline, jobs + i, 1);
      else
        judge_alone(mlir, pipeline, jobs[i], own);
    }
  } else {
    judge_together(mlir, pipeline, jobs, count / 2);
    judge_together(mlir, pipeline, jobs + count / 2, count - count / 2);
  }
  arena_release(&mlir->work, mark);
}

static void judge_in_groups(Mlir *mlir, const char *pipeline, Job **jobs, uint32_t count) {
  for (uint32_t first = 0; first < count; first += GROUP_SIZE)
    judge_together(mlir, pipeline, jobs + first, min_u64(GROUP_SIZE, count - first));
}

static bool is_recursive(const Module *m, Arena *scratch) {
  ArenaMark mark = arena_mark(scratch);
  CallGraph graph = call_graph_new(scratch, m);
  bool recursive = false;
  FOR_FUNCS(func, m)
    recursive |= graph.nodes[func].recursive;
  arena_release(scratch, mark);
  return recursive;
}

// The lowering of one recursive program with tensors would fail a whole batch.
static bool can_be_lowered(const Mlir *mlir, const Job *job) {
  return !mlir_bufferizer_declines_recursion(mlir) || !mlir_word_contains(job->text, "tensor<") ||
         !is_recursive(job->trial->c->module, &job->trial->checker->scratch);
}

void mlir_judge_on_jit(Mlir *mlir, const char *pipeline, Job **jobs, uint32_t count) {
  Job **with_tensors = ARENA_ARRAY(&mlir->work, Job *, count), **others = jobs;
  uint32_t tensor_count = 0, other_count = 0;
  for (uint32_t i = 0; i < count; i++) {
    Trial *trial = jobs[i]->trial;
    if (!mlir->runner || !can_be_lowered(mlir, jobs[i])) {
      trial_skip(trial, NO_INPUT, UNJUDGED_UNSUPPORTED);
      continue;
    }
    trial_count_event(trial, EVENT_RUN_ON_JIT);
    if (mlir_word_contains(jobs[i]->text, "tensor<"))
      with_tensors[tensor_count++] = jobs[i];
    else
      others[other_count++] = jobs[i];
  }
  judge_in_groups(mlir, pipeline, with_tensors, tensor_count);
  judge_in_groups(mlir, pipeline, others, other_count);
}

const char *mlir_confirm_on_jit(Mlir *mlir, const char *pipeline, Job *job) {
  Arena *arena = &job->trial->checker->arena;
  if (!mlir->runner)
    return "Not confirmed on the JIT: no mlir-runner of the tool's release was found.";
  JitRun run = run_jobs(mlir, pipeline, &job, 1, false);
  if (run.end == JIT_NOT_BUILT)
    return arena_printf(arena, "Not confirmed on the JIT: MLIR cannot lower it (%s).", run.cause);
  if (agrees(mlir, &run, job->trial, NULL))
    return "Not confirmed on the JIT: it gives the expected values there, as undefined behaviour "
           "and uninitialized memory may.";
  if (!is_right_without_passes(mlir, job, pipeline))
    return "Not confirmed on the JIT: it fails there without the passes too.";
  return arena_printf(
      arena, "Confirmed on the JIT: with the passes it %s%s, and without them it is right.",
      run.cause ? "ends with " : "prints other values", run.cause ? run.cause : "");
}
