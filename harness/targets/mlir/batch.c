// Many programs in one launch of mlir-opt, each in a nested module.
//
// A crash, hang or error loses the output of the whole launch. To learn whose it was, an empty
// function stands before each module, and a pass that prints a line runs on those. The pass manager
// takes ops in order, so the last line seen names the program. A user's file goes to the tool
// alone and as it is, but for the reducer's candidates.
#include "harness/targets/mlir/mlir.h"

#include "harness/targets/batch.h"
#include "harness/targets/mlir/syntax.h"

enum { OPS_PER_LIMIT = 2000, BYTES_PER_OP = 50, MOST_HURRIED_BATCHES = 64 };
// After a hang, the rest of a campaign's batch gets this share of the time limit, and no verdict
// past it. So do its next batches, the more the more often that pipeline has hung.
#define HURRIED_SHARE 0.1

typedef struct Compile {
  Mlir *mlir;
  Arena *arena;
  Checker *checker;
  const char *pipeline;
  bool hurried;
  bool is_quiet; // failures are not reported
  bool is_split; // each program is an input of its own: slower, but one error stops no other
} Compile;

static const char marker[] = MLIR_MARKER_LINE "\n-----------------------\n  func.func , 1\n";

static bool goes_alone(const Job *job) {
  return job->import && !job->import->is_batchable;
}

static uint64_t op_count(const Job *job) {
  return job->import && job->import->is_unread ? job->text.length / BYTES_PER_OP
                                               : job->trial->c->module->op_count;
}

static double time_limit(const Compile *b, Job **jobs, uint32_t count) {
  uint32_t largest = 0;
  for (uint32_t i = 0; i < count; i++)
    largest = max_u64(largest, op_count(jobs[i]));
  double size = 1 + (double)largest / OPS_PER_LIMIT;
  return b->checker->settings.hang_seconds * (b->hurried ? HURRIED_SHARE : 1) * size * size;
}

static ProcessResult launch(const Compile *b, Job **jobs, uint32_t count, OptFlags flags) {
  flags |= OPT_GENERIC | (jobs[0]->import ? OPT_UNREGISTERED : 0);
  if (goes_alone(jobs[0]))
    return mlir_run_opt(b->mlir, b->arena, b->pipeline, flags & ~OPT_SPLIT, jobs[0]->text,
                        time_limit(b, jobs, 1));
  Text input = {.arena = b->arena};
  size_t length = 0;
  for (uint32_t i = 0; i < count; i++)
    length += jobs[i]->text.length + 32;
  text_grow(&input, length);
  for (uint32_t i = 0; i <= count; i++) {
    text_add(&input, i && (flags & OPT_SPLIT) ? "// -----\n" : "");
    text_add(&input, "func.func private @m");
    text_add_uint(&input, i);
    text_add(&input, "()\n");
    if (i < count)
      text_add_chars(&input, jobs[i]->text.chars, jobs[i]->text.length);
  }
  const char *nested = mlir_nested_pipeline(b->arena, b->pipeline);
  if (*nested && b->mlir->has_markers)
    nested = arena_printf(b->arena, "%s,func.func(" MLIR_MARKER_PASS ")", nested);
  return mlir_run_opt(b->mlir, b->arena, nested, flags, (Word){input.chars, input.length},
                      time_limit(b, jobs, count));
}

// Only the modules of the batch stand at this depth of indentation.
static bool split_output(Word output, Job **jobs, uint32_t count) {
  static const char opening[] = "\n  \"builtin.module\"", closing[] = "\n  })";
  const char *at = output.chars, *end = at + output.length;
  for (uint32_t i = 0; i < count; i++) {
    const char *start = memmem(at, (size_t)(end - at), opening, strlen(opening));
    at = start ? memmem(start, (size_t)(end - start), closing, strlen(closing)) : NULL;
    if (!at) {
      while (i--)
        jobs[i]->output = (Word){0};
      return false;
    }
    at = strchrnul(at + 1, '\n');
    jobs[i]->output = (Word){start + 1, (size_t)(at - start - 1)};
  }
  return true;
}

// The verifier's errors go away when it is switched off, and those of a pass do not.
static bool is_verifier_error(Compile *b, Job *job, Word message, const char *signature) {
  uint64_t key = hash_bytes(signature, strlen(signature));
  uint64_t *verdict = map_slot(&b->checker->target->arena, &b->mlir->verdicts, key);
  if (!*verdict) {
    Word again = mlir_first_error(mlir_word_of(launch(b, &job, 1, OPT_UNVERIFIED).errors));
    const char *repeated = mlir_error_signature(b->arena, again);
    *verdict = 1 + (message.length && strcmp(repeated, signature) != 0);
  }
  return *verdict == 2;
}

static void report_hang(Compile *b, Job *job) {
  if (b->hurried) {
    trial_skip(job->trial, NO_INPUT, UNJUDGED_OUT_OF_FUEL);
    return;
  }
  failure_set(&job->trial->failure, FAILURE_HANG, CULPRIT_PIPELINE, "",
              "the tool has not finished after %.2g s of CPU time", time_limit(b, &job, 1));
  if (b->checker->settings.mode != CHECK_SAMPLED)
    return;
  Hurry *hurry = &b->mlir->hurry;
  uint64_t key = hash_bytes(b->pipeline, strlen(b->pipeline));
  uint32_t length = hurry->pipeline == key ? 2 * hurry->length + 2 : 0;
  hurry->pipeline = key;
  hurry->left = hurry->length = min_u64(length, MOST_HURRIED_BATCHES);
  b->hurried = true;
}

static void report_decline(const Compile *b, Job *job, Word message) {
  // The pass may mind another function of the part.
  if (job->import && job->import->alone && job->text.chars != job->import->alone) {
    job->text = mlir_word(job->import->alone);
    return;
  }
  trial_skip(job->trial, NO_INPUT, UNJUDGED_DECLINED);
  mlir_explain(b->mlir, job, "a pass declines the program",
               message.length ? message : mlir_word("it gives no reason"));
}

static Fate report(Compile *b, Job *job, ProcessStatus status, Word errors) {
  Word message = mlir_first_error(errors);
  const char *signature = mlir_error_signature(b->arena, message);
  if (b->is_quiet)
    return status.end == PROCESS_TIMED_OUT ? FATE_HUNG : FATE_SETTLED;
  if (message.length && is_verifier_error(b, job, message, signature)) {
    failure_set(&job->trial->failure, FAILURE_INVALID_IR, CULPRIT_PIPELINE, signature, "%.*s",
                (int)message.length, message.chars);
  } else if (status.end == PROCESS_TIMED_OUT) {
    report_hang(b, job);
    return FATE_HUNG;
  } else if (mlir_has_crashed(status, errors)) {
    mlir_describe_crash(b->arena, status, errors, &job->trial->failure);
    return FATE_CRASHED;
  } else {
    report_decline(b, job, message);
  }
  return FATE_SETTLED;
}

// For one program whose launch failed outside its own passes, or with no markers to tell.
static Fate report_alone(Compile *b, Job *job, const ProcessResult *result) {
  Word errors = mlir_word_of(result->errors);
  if (job->import || b->is_quiet)
    return report(b, job, result->status, errors);
  ProcessResult plain = mlir_run_opt(b->mlir, b->arena, "", 0, job->text, 0);
  bool is_unstarted = b->mlir->has_markers && !mlir_word_contains(errors, marker) &&
                      !mlir_has_crashed(result->status, errors);
  bool is_refused = !process_succeeded(plain.status) && plain.status.end != PROCESS_CUT_SHORT;
  if (!is_refused && !is_unstarted)
    return report(b, job, result->status, errors);
  const ProcessResult *refusal = is_refused ? &plain : result;
  Word message = mlir_first_error(mlir_word_of(refusal->errors));
  failure_set(&job->trial->failure, FAILURE_INVALID_IR, "exporter",
              mlir_error_signature(b->arena, message),
              "the tool stops before any pass runs (%s): %s",
              process_describe(b->arena, refusal->status), refusal->errors.chars);
  job->trial->failure.ours = true;
  return FATE_SETTLED;
}

static const char *after_marker(const char *at, const char *end) {
  at = memmem(at, (size_t)(end - at), marker, strlen(marker));
  return at ? at + strlen(marker) : NULL;
}

// Tells whether the failed launch blames a job. Some releases stop at the first error, and others
// go on.
static bool read_markers(Compile *b, Attempt *attempt, const ProcessResult *result) {
  const char *end = result->errors.chars + result->errors.length;
  const char *at = after_marker(result->errors.chars, end);
  bool blames = false;
  for (uint32_t i = 0; at && i < attempt->count; i++) {
    const char *next = after_marker(at, end);
    Word errors = {at, (size_t)((next ? next : end) - at)};
    ProcessStatus status =
        next ? (ProcessStatus){.end = PROCESS_EXITED, .code = 1} : result->status;
    bool has_failed = !next || mlir_first_error(errors).length;
    attempt->fates[i] = has_failed ? report(b, attempt->members[i], status, errors) : FATE_SOUND;
    blames |= has_failed;
    at = next;
  }
  for (uint32_t i = 0; !blames && i < attempt->count; i++)
    attempt->fates[i] = FATE_OPEN;
  return blames;
}

static bool take_outputs(ProcessResult *result, Job **jobs, uint32_t count) {
  if (!process_succeeded(result->status))
    return false;
  if (goes_alone(jobs[0]))
    jobs[0]->output = mlir_word_of(result->output);
  else if (!split_output(mlir_word_of(result->output), jobs, count))
    result->status = mlir_status_without_output(mlir_word_of(result->errors));
  return process_succeeded(result->status);
}

static void compile_some(void *context, Attempt *attempt) {
  Compile *b = context;
  Job **jobs = (Job **)attempt->members;
  ProcessResult result = launch(b, jobs, attempt->count, b->is_split ? OPT_SPLIT : 0);
  attempt->timed_out = result.status.end == PROCESS_TIMED_OUT;
  if (take_outputs(&result, jobs, attempt->count)) {
    for (uint32_t i = 0; i < attempt->count; i++)
      attempt->fates[i] = FATE_SETTLED;
    b->is_split = false;
  } else if (!goes_alone(jobs[0]) && read_markers(b, attempt, &result)) {
    bool is_error = !mlir_has_crashed(result.status, mlir_word_of(result.errors));
    // Once all have been reached, only the sound ones are left.
    b->is_split = (b->is_split || is_error) && attempt->fates[attempt->count - 1] == FATE_OPEN;
  } else {
    b->is_split = false;
    if (attempt->count == 1)
      attempt->fates[0] = report_alone(b, jobs[0], &result);
  }
}

static void leave_untested(void *context, void *job) {
  if (!((const Compile *)context)->is_quiet)
    trial_skip(((Job *)job)->trial, NO_INPUT, UNJUDGED_UNSUPPORTED);
}

// One launch serves all the functions of a part. A function that is tested again gets a new one, as
// the tool may fail only sometimes.
static void compile_import(Compile *b, const Batch *batch, Job *job) {
  Mlir *mlir = b->mlir;
  const Import *import = job->import;
  SharedOutput own = {import->module,
                      hash_bytes(b->pipeline, strlen(b->pipeline)),
                      (uint32_t)(import - mlir->imports.at),
                      {0}};
  if (mlir->shared_part != import->part) {
    mlir->shared_part = import->part;
    mlir->shared.count = 0;
    arena_reset(&mlir->shared_arena);
  }
  bool is_known = false;
  for (SharedOutput *old = mlir->shared.at; old != VEC_END(&mlir->shared); old++) {
    if (old->module != own.module || old->pipeline != own.pipeline)
      continue;
    is_known = true;
    if (old->last_user < own.last_user) {
      old->last_user = own.last_user;
      job->output = old->output;
      return;
    }
  }
  batch_run(batch, job, sizeof *job, 1);
  if (job->text.chars != import->module) {
    batch_run(batch, job, sizeof *job, 1);
  } else if (job->output.chars && !is_known) {
    own.output = (Word){arena_string(&mlir->shared_arena, job->output.chars, job->output.length),
                        job->output.length};
    VEC_PUSH(&b->checker->target->arena, &mlir->shared, own);
  }
}

static void compile_all(Compile *b, Job *jobs, uint32_t count) {
  Batch batch = {b, compile_some, leave_untested,
                 !b->is_quiet && b->checker->settings.first_failure_suffices};
  for (uint32_t first = 0, end; first < count; first = end) {
    for (end = first + 1; end < count && !goes_alone(&jobs[first]) && !goes_alone(&jobs[end]);)
      end++;
    if (goes_alone(&jobs[first]) && !b->is_quiet)
      compile_import(b, &batch, &jobs[first]);
    else
      batch_run(&batch, jobs + first, sizeof *jobs, end - first);
  }
}

void mlir_compile(Mlir *mlir, const char *pipeline, Job *jobs, uint32_t count) {
  if (!count)
    return;
  Compile b = {mlir, &mlir->work, jobs[0].trial->checker, pipeline, .hurried = false};
  // A lone program is one that is being looked into.
  bool is_campaign = count > 1 && b.checker->settings.mode == CHECK_SAMPLED;
  b.hurried = is_campaign && mlir->hurry.left &&
              mlir->hurry.pipeline == hash_bytes(pipeline, strlen(pipeline));
  mlir->hurry.left -= b.hurried;
  compile_all(&b, jobs, count);
}

void mlir_compile_further(Mlir *mlir, const char *pipeline, Job *jobs, uint32_t count) {
  Job *next = ARENA_ARRAY(&mlir->work, Job, count);
  uint32_t next_count = 0;
  for (uint32_t i = 0; i < count; i++)
    if (jobs[i].output.chars)
      next[next_count++] = (Job){jobs[i].trial, jobs[i].import, .text = jobs[i].output};
  if (!next_count)
    return;
  Compile b = {mlir, &mlir->work, jobs[0].trial->checker, pipeline, .is_quiet = true};
  compile_all(&b, next, next_count);
  for (uint32_t i = 0; i < count; i++)
    if (jobs[i].output.chars)
      jobs[i].output = next++->output;
}
