// Runs programs through the passes, MLIR's own lowering and its JIT.
//
// The driver is in the module before the passes run, so they may change any signature. The lowering
// has bugs too, so a difference counts only if the program is right without the passes.
#include "harness/targets/mlir/mlir.h"

#include "harness/targets/batch.h"
#include "harness/targets/mlir/export/export.h"
#include "harness/targets/mlir/jit/adapter.h"
#include "oracle/compare.h"
#include "src/analysis/call_graph.h"

#include <stdlib.h>

// Each program costs far more here than in the passes, and one that fails loses its group.
enum { GROUP_SIZE = 32 };

#define RUN_SECONDS 5.0
#define RUN_SECONDS_PER_BYTE 2e-5

typedef struct JitRun {
  enum { JIT_PRINTED, JIT_DIED, JIT_NOT_BUILT } end;
  const char *output; // what is left to read
  const char *cause;  // unless it printed
  uint32_t blamed;    // the program that an error of the lowering names, or the count of programs
} JitRun;

static ElemSet write_program(const Mlir *mlir, Text *out, Arena *scratch, const Case *c,
                             const Import *import, const bool *wanted, const char *prefix) {
  if (!import)
    return mlir_export_runnable(out, scratch, c, wanted, prefix, mlir->major);
  text_add(out, import->functions);
  text_add(out, import->adapter ? import->adapter : "");
  const char *entry = import->adapter ? MLIR_ADAPTER : import->entry;
  return import->printed | mlir_export_driver(out, scratch, c, wanted, entry);
}

void mlir_write_runnable(const Mlir *mlir, Text *out, Arena *scratch, const Case *c,
                         const Import *import, const bool *wanted) {
  size_t start = out->length;
  text_add(out, "module {\n");
  mlir_export_print_definitions(out, scratch,
                                write_program(mlir, out, scratch, c, import, wanted, ""));
  text_add(out, mlir_lowering_script(text_string(out) + start));
  text_add(out, mlir_scripts_for(scratch, c->passes, text_string(out) + start));
  text_add(out, "}\n");
}

// All the programs in one flat module, under names of their own. `ends` gets where each one ends.
static Word write_batch(Arena *arena, Job *const *jobs, uint32_t count, size_t *ends) {
  Text text = {.arena = arena};
  text_add(&text, "module {\n");
  Arena *scratch = &jobs[0]->trial->checker->scratch;
  ElemSet printed = 0;
  for (uint32_t i = 0; i < count; i++) {
    printed |= write_program(jobs[i]->trial->checker->target->state, &text, scratch,
                             jobs[i]->trial->c, jobs[i]->import, jobs[i]->trial->judged,
                             count > 1 ? arena_printf(arena, "p%u_", i) : "");
    ends[i] = text.length;
  }
  mlir_export_print_definitions(&text, scratch, printed);
  text_add(&text, mlir_scripts_for(arena, jobs[0]->trial->c->passes, text_string(&text)));
  if (count > 1) {
    text_add(&text, "  func.func @" MLIR_DRIVER "() {\n");
    for (uint32_t i = 0; i < count; i++)
      text_printf(&text, "    func.call @p%u_" MLIR_DRIVER "() : () -> ()\n", i);
    text_add(&text, "    return\n  }\n");
  }
  text_add(&text, "}\n");
  return mlir_word(text_string(&text));
}

static const char *cause_of(Arena *arena, const ProcessResult *result) {
  Word error = mlir_first_error(mlir_word_of(result->errors));
  return error.length ? arena_printf(arena, "%.*s", WORD_ARGS(error))
                      : process_describe(arena, result->status);
}

// The place in the tool's input of the line that its first message names, or the input's end.
static size_t place_of_error(Word input, const char *errors) {
  const char *name = strstr(errors, "<stdin>:"), *at = input.chars;
  unsigned long line = name ? strtoul(name + strlen("<stdin>:"), NULL, 10) : 0;
  while (at && line > 1 && line--)
    at = strchr(at + 1, '\n');
  return at && line ? (size_t)(at - input.chars) : input.length;
}

static JitRun run_jobs(Mlir *mlir, const char *pipeline, Job *const *jobs, uint32_t count,
                       bool without_analysis) {
  Arena *arena = &mlir->work;
  size_t *ends = ARENA_ARRAY(arena, size_t, count);
  Word text = write_batch(arena, jobs, count, ends);
  double seconds = RUN_SECONDS + RUN_SECONDS_PER_BYTE * (double)text.length;
  ProcessResult result;
  for (int lowers = !*pipeline; lowers < 2; lowers++) {
    text = lowers ? mlir_word(mlir_ready_for_lowering(arena, text)) : text;
    const char *passes = lowers ? mlir_lowering(arena, text.chars, without_analysis) : pipeline;
    OptFlags flags = lowers && mlir_lowering_is_unverified(text.chars) ? OPT_UNVERIFIED : 0;
    result = mlir_run_opt(mlir, arena, passes, flags, text, seconds);
    if (!process_succeeded(result.status)) {
      bool is_as_written = !lowers || !*pipeline;
      size_t place = is_as_written ? place_of_error(text, result.errors.chars) : SIZE_MAX;
      uint32_t blamed = 0;
      while (blamed < count && ends[blamed] <= place)
        blamed++;
      return (JitRun){JIT_NOT_BUILT, "", cause_of(arena, &result), blamed};
    }
    text = mlir_word_of(result.output);
  }
  const char *argv[] = {mlir->runner, "-e",
                        MLIR_DRIVER,  "--entry-point-result=void",
                        "-O0",        arena_printf(arena, "--shared-libs=%s", mlir->runtime),
                        NULL};
  // A runner that is built for perf leaves a dump of each run, unless it has no folder for it.
  ProcessSpec spec = {
      .argv = argv,
      .environment = (const char *[]){"LLVM_DISABLE_SYMBOLIZATION=1", "JITDUMPDIR=/dev/null", NULL},
      .server = &mlir->runner_server};
  if (!process_run(arena, &spec, text.chars, text.length, seconds, &result, &(Diag){0}))
    return (JitRun){JIT_NOT_BUILT, "", "the runner does not start", count};
  if (process_succeeded(result.status))
    return (JitRun){JIT_PRINTED, result.output.chars, NULL, count};
  bool refused = result.status.end == PROCESS_EXITED || strstr(result.errors.chars, "LLVM ERROR");
  return (JitRun){refused ? JIT_NOT_BUILT : JIT_DIED, result.output.chars, cause_of(arena, &result),
                  count};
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
    Outcome actual =
        mlir_take_printed(&mlir->work, &run->output, trial->c->module, &trial->expected[i]);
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

typedef struct Group {
  Mlir *mlir;
  const char *pipeline;
} Group;

static bool is_whole(const char *output, const Trial *trial) {
  for (uint32_t i = 0; output && i < trial->c->inputs.count; i++)
    if (trial->judged[i] && (output = strstr(output, MLIR_END_OF_RUN)))
      output++;
  return output != NULL;
}

// A run that dies has printed all of the programs before the guilty one.
static void read_group(const Group *group, Job **jobs, JitRun run, Attempt *attempt) {
  for (uint32_t i = 0; i < attempt->count; i++) {
    if (!is_whole(run.output, jobs[i]->trial)) {
      attempt->fates[i] = FATE_SUSPECT;
      return;
    }
    run.end = JIT_PRINTED;
    // Programs of a group may have met, so only a run alone can convict one.
    attempt->fates[i] =
        agrees(group->mlir, &run, jobs[i]->trial, NULL) ? FATE_SETTLED : FATE_SUSPECT;
  }
}

static void attempt_group(void *context, Attempt *attempt) {
  const Group *group = context;
  Arena *arena = &group->mlir->work;
  ArenaMark mark = arena_mark(arena);
  Job **jobs = ARENA_ARRAY(arena, Job *, attempt->count);
  for (uint32_t i = 0; i < attempt->count; i++)
    jobs[i] = *(Job **)attempt->members[i];
  JitRun run = run_jobs(group->mlir, group->pipeline, jobs, attempt->count, false);
  if (attempt->count == 1) {
    judge_alone(group->mlir, group->pipeline, jobs[0], run);
    attempt->fates[0] = FATE_SETTLED;
  } else if (run.end != JIT_NOT_BUILT) {
    read_group(group, jobs, run, attempt);
  } else if (run.blamed < attempt->count) {
    attempt->fates[run.blamed] = FATE_SUSPECT;
  }
  arena_release(arena, mark);
}

static void abandon(void *context, void *member) {
  (void)context;
  trial_skip((*(Job **)member)->trial, NO_INPUT, UNJUDGED_UNSUPPORTED);
}

static void judge_in_groups(Mlir *mlir, const char *pipeline, Job **jobs, uint32_t count) {
  Batch batch = {&(Group){mlir, pipeline}, attempt_group, abandon, false};
  for (uint32_t first = 0; first < count; first += GROUP_SIZE)
    batch_run(&batch, (void *)(jobs + first), sizeof *jobs, min_u64(GROUP_SIZE, count - first));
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

// The lowering of one such program would fail a whole group. LLVM has no floats of 8 bits.
static bool can_be_lowered(const Mlir *mlir, const Job *job) {
  if (mlir_word_contains(job->text, "f8E"))
    return false;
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
    // A user's functions have names that another's may have too.
    if (jobs[i]->import)
      judge_in_groups(mlir, pipeline, jobs + i, 1);
    else if (mlir_word_contains(jobs[i]->text, "tensor<"))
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
