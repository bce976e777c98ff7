// Many programs in one launch of mlir-opt, each in a nested module.
//
// A crash, hang or error loses the output of the whole launch. To learn whose it was, an empty
// function stands before each module, and a pass that prints a line runs on those. The pass manager
// takes ops in order, so the last line seen names the program. Where that tells nothing, the batch
// is halved.
#include "harness/targets/mlir/mlir.h"

#include "harness/targets/mlir/syntax.h"

enum { SMALLEST_WINDOW = 8, OPS_PER_LIMIT = 2000, MOST_HURRIED_BATCHES = 64 };
// Spoiling freed memory slows the tool by 4%, so a campaign does it in one batch of this many.
enum { SPOILING_PERIOD = 4 };
// After a hang, the rest of a campaign's batch gets this share of the time limit, and no verdict
// past it. So do its next batches, the more the more often that pipeline has hung.
#define HURRIED_SHARE 0.1

typedef VEC(Job *) Jobs;

typedef struct Batch {
  Mlir *mlir;
  Arena *arena;
  Checker *checker;
  const char *pipeline;
  OptFlags memory;
  bool hurried;
  bool is_split; // each program is an input of its own, which is slower, but one error stops no
                 // other
  Jobs waiting;  // not yet tried, from `next` on
  uint32_t next;
  Jobs sound; // passed in a launch whose output was lost
} Batch;

static const char marker[] = MLIR_MARKER_LINE "\n-----------------------\n  func.func , 1\n";

static double time_limit(const Batch *b, Job **jobs, uint32_t count) {
  uint32_t largest = 0;
  for (uint32_t i = 0; i < count; i++)
    largest = max_u64(largest, jobs[i]->trial->c->module->op_count);
  double size = 1 + (double)largest / OPS_PER_LIMIT;
  return b->checker->settings.hang_seconds * (b->hurried ? HURRIED_SHARE : 1) * size * size;
}

static ProcessResult launch(const Batch *b, Job **jobs, uint32_t count, const char *pipeline,
                            OptFlags flags) {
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
  const char *markers = b->mlir->has_markers ? ",func.func(" MLIR_MARKER_PASS ")" : "";
  // A nested pipeline cannot be empty.
  const char *nested =
      *pipeline ? arena_printf(b->arena, "builtin.module(%s)%s", pipeline, markers) : "";
  return mlir_run_opt(b->mlir, b->arena, nested, OPT_GENERIC | b->memory | flags,
                      (Word){input.chars, input.length}, time_limit(b, jobs, count));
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
static bool is_verifier_error(Batch *b, Job *job, Word message, const char *signature) {
  uint64_t key = hash_bytes(signature, strlen(signature));
  uint64_t *verdict = map_slot(&b->checker->target->arena, &b->mlir->verdicts, key);
  if (!*verdict) {
    Word again =
        mlir_first_error(mlir_word_of(launch(b, &job, 1, b->pipeline, OPT_UNVERIFIED).errors));
    const char *repeated = mlir_error_signature(b->arena, again);
    *verdict = 1 + (message.length && strcmp(repeated, signature) != 0);
  }
  return *verdict == 2;
}

static void report_hang(Batch *b, Job *job) {
  if (b->hurried) {
    trial_skip(job->trial, NO_INPUT, UNJUDGED_OUT_OF_FUEL);
    return;
  }
  failure_set(&job->trial->failure, FAILURE_HANG, CULPRIT_PIPELINE, "",
              "the tool has not finished after %.2g s of CPU time", time_limit(b, &job, 1));
  if (!b->checker->stats)
    return;
  Hurry *hurry = &b->mlir->hurry;
  uint64_t key = hash_bytes(b->pipeline, strlen(b->pipeline));
  uint32_t length = hurry->pipeline == key ? 2 * hurry->length + 2 : 0;
  hurry->pipeline = key;
  hurry->left = hurry->length = min_u64(length, MOST_HURRIED_BATCHES);
  b->hurried = true;
}

static void report_decline(const Batch *b, Job *job, Word message) {
  trial_skip(job->trial, NO_INPUT, UNJUDGED_DECLINED);
  mlir_explain(b->mlir, job, "a pass declines the program",
               message.length ? message : mlir_word("it gives no reason"));
}

static void report(Batch *b, Job *job, ProcessStatus status, Word errors) {
  Word message = mlir_first_error(errors);
  const char *signature = mlir_error_signature(b->arena, message);
  if (message.length && is_verifier_error(b, job, message, signature))
    failure_set(&job->trial->failure, FAILURE_INVALID_IR, CULPRIT_PIPELINE, signature, "%.*s",
                (int)message.length, message.chars);
  else if (status.end == PROCESS_TIMED_OUT)
    report_hang(b, job);
  else if (mlir_has_crashed(status, errors))
    mlir_describe_crash(b->arena, status, errors, &job->trial->failure);
  else
    report_decline(b, job, message);
}

// For one program whose launch failed outside its own passes, or with no markers to tell.
static void report_alone(Batch *b, Job *job, const ProcessResult *result) {
  if (process_succeeded(result->status)) {
    trial_skip(job->trial, NO_INPUT, UNJUDGED_UNSUPPORTED);
    return;
  }
  ProcessResult plain = mlir_run_opt(b->mlir, b->arena, "", 0, job->text, 0);
  Word errors = mlir_word_of(result->errors);
  bool is_unstarted = b->mlir->has_markers && !mlir_word_contains(errors, marker) &&
                      !mlir_has_crashed(result->status, errors);
  if (process_succeeded(plain.status) && !is_unstarted) {
    report(b, job, result->status, errors);
    return;
  }
  const ProcessResult *refusal = process_succeeded(plain.status) ? result : &plain;
  Word message = mlir_first_error(mlir_word_of(refusal->errors));
  failure_set(&job->trial->failure, FAILURE_INVALID_IR, "exporter",
              mlir_error_signature(b->arena, message),
              "the tool stops before any pass runs (%s): %s",
              process_describe(b->arena, refusal->status), refusal->errors.chars);
  job->trial->failure.ours = true;
}

static const char *after_marker(const char *at, const char *end) {
  at = memmem(at, (size_t)(end - at), marker, strlen(marker));
  return at ? at + strlen(marker) : NULL;
}

// Returns how many of the jobs the failed launch tells about, or 0 if it blames none. Some releases
// stop at the first error, and others go on.
static uint32_t read_markers(Batch *b, Job **jobs, uint32_t count, const ProcessResult *result) {
  const char *end = result->errors.chars + result->errors.length;
  const char *at = after_marker(result->errors.chars, end);
  uint32_t reached = 0, sound_before = b->sound.count;
  for (; at && reached < count; reached++) {
    const char *next = after_marker(at, end);
    Word errors = {at, (size_t)((next ? next : end) - at)};
    if (!next)
      report(b, jobs[reached], result->status, errors);
    else if (mlir_first_error(errors).length)
      report(b, jobs[reached], (ProcessStatus){.end = PROCESS_EXITED, .code = 1}, errors);
    else
      VEC_PUSH(b->arena, &b->sound, jobs[reached]);
    at = next;
  }
  if (b->sound.count - sound_before < reached)
    return reached;
  b->sound.count = sound_before;
  return 0;
}

static bool any_died(Job **jobs, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    FailureKind kind = jobs[i]->trial->failure.kind;
    if (kind == FAILURE_CRASH || kind == FAILURE_HANG)
      return true;
  }
  return false;
}

static void leave_untested(Batch *b) {
  while (b->next < b->waiting.count)
    trial_skip(b->waiting.at[b->next++]->trial, NO_INPUT, UNJUDGED_UNSUPPORTED);
  while (b->sound.count)
    trial_skip(VEC_POP(&b->sound)->trial, NO_INPUT, UNJUDGED_UNSUPPORTED);
}

// What lies behind a crash is parsed in vain, so frequent crashes make the window small.
static void run_waiting(Batch *b) {
  for (uint32_t window = b->waiting.count; b->next < b->waiting.count;) {
    Job **jobs = b->waiting.at + b->next;
    uint32_t count = min_u64(window, b->waiting.count - b->next), settled = count;
    ProcessResult result = launch(b, jobs, count, b->pipeline, b->is_split ? OPT_SPLIT : 0);
    bool succeeded = process_succeeded(result.status);
    if (succeeded && split_output(mlir_word_of(result.output), jobs, count)) {
      window = 2 * count;
    } else {
      settled = succeeded ? 0 : read_markers(b, jobs, count, &result);
      bool is_error = settled && !mlir_has_crashed(result.status, mlir_word_of(result.errors));
      b->is_split = settled && (b->is_split || is_error);
      window = is_error  ? 2 * count
               : settled ? max_u64(2 * settled, SMALLEST_WINDOW)
                         : (count + 1) / 2;
      if (!settled && count == 1)
        report_alone(b, jobs[settled++], &result);
    }
    b->next += settled;
    if (b->checker->settings.first_failure_suffices && any_died(jobs, settled))
      leave_untested(b);
  }
}

void mlir_compile(Mlir *mlir, const char *pipeline, Job *jobs, uint32_t count) {
  if (!count)
    return;
  Batch b = {mlir, &mlir->work, jobs[0].trial->checker, pipeline, .hurried = false};
  // A lone program is a user's, or one that is being looked into.
  bool is_campaign = count > 1 && b.checker->stats;
  b.memory = is_campaign && mlir->batch_count++ % SPOILING_PERIOD ? OPT_USUAL_MEMORY : 0;
  b.hurried = is_campaign && mlir->hurry.left &&
              mlir->hurry.pipeline == hash_bytes(pipeline, strlen(pipeline));
  mlir->hurry.left -= b.hurried;
  for (uint32_t i = 0; i < count; i++)
    VEC_PUSH(b.arena, &b.sound, &jobs[i]);
  while (b.sound.count) {
    b.waiting = b.sound;
    b.sound = (Jobs){0};
    b.next = 0;
    b.is_split = false;
    run_waiting(&b);
  }
}
