// Compiles a batch of programs, and reports each crash, hang and error to the trial that caused it.
#include "harness/targets/mlir/tool/launch.h"

#include "harness/targets/batch.h"
#include "harness/targets/mlir/syntax/syntax.h"

#include <math.h>

enum { OPS_PER_LIMIT = 2000, BYTES_PER_OP = 50 };
// A failure in a chunk may lose all its programs, so more share one the longer the tool has not
// failed.
enum { MOST_TOGETHER = 32, CALM_PER_MEMBER = 4, CALM = MOST_TOGETHER * CALM_PER_MEMBER };
// A campaign's programs get this share of the time limit at first. It doubles while many need more,
// as with a slow tool, and sinks again with each batch.
#define HURRIED_SHARE 0.05
#define HURRY_RECOVERY 0.8
enum { MANY_SLOW = 4, SLOW_ONE_IN = 8 };
// A few slow programs would take as long as all the others. So they get the whole limit only for
// this share of the tool's time, after a head start of so many limits.
#define WAITING_SHARE 0.05
enum { WAITING_HEAD_START = 6 };
// Among many programs, some are only slow. So a campaign's hang must last for so many limits.
enum { LIMITS_OF_A_HANG = 4 };

typedef struct Compile {
  Mlir *mlir;
  Arena *arena;
  Checker *checker;
  double share;  // of the time limit
  bool is_quiet; // failures are not reported
  uint32_t reached, slow;
} Compile;

// One op of ours may be dozens in the text.
static uint64_t op_count(const Job *job) {
  return max_u64(job->text.length / BYTES_PER_OP, job->trial->c->module->op_count);
}

static double time_limit(const Compile *b, Job **jobs, uint32_t count) {
  uint32_t largest = 0;
  for (uint32_t i = 0; i < count; i++)
    largest = max_u64(largest, op_count(jobs[i]));
  double size = 1 + (double)largest / OPS_PER_LIMIT;
  return b->checker->settings.hang_seconds * b->share * size * size;
}

static Launched launch(const Compile *b, Job **jobs, uint32_t count, OptFlags flags) {
  uint32_t together = max_u64((CALM - b->mlir->unrest) / CALM_PER_MEMBER, 1);
  return mlir_launch(b->mlir, b->arena, jobs, count, flags, together, time_limit(b, jobs, count));
}

// The verifier's errors go away when it is switched off, and those of a pass do not. So that run
// needs ample time to come to its error. If it does not end well, it tells nothing of other
// programs.
static bool is_verifier_error(Compile *b, Job *job, const char *signature) {
  uint64_t key = hash_bytes(signature, strlen(signature));
  uint64_t verdict = map_get(&b->mlir->verdicts, key);
  if (verdict)
    return verdict == 2;
  Compile patient = *b;
  patient.share = fmax(2 * b->share, 1);
  Job *copy = &(Job){job->trial, job->import, job->text, .pipeline = job->pipeline};
  ProcessResult result = launch(&patient, &copy, 1, OPT_UNVERIFIED).result;
  Word again = mlir_first_error(mlir_word_of(result.errors));
  bool is_gone = strcmp(mlir_error_signature(b->arena, again), signature) != 0;
  if (result.status.end == PROCESS_EXITED)
    *map_slot(&b->checker->target->arena, &b->mlir->verdicts, key) = 1 + is_gone;
  return is_gone;
}

static uint64_t *hang_count(const Compile *b, Word item) {
  Word name = target_item_name(item);
  return map_slot(&b->checker->target->arena, &b->mlir->hangs, hash_bytes(name.chars, name.length));
}

static bool are_many_slow(const Compile *b) {
  return b->slow >= MANY_SLOW && b->slow * SLOW_ONE_IN >= b->reached;
}

// Once a pass has hung, only its 8th, 64th... slow program is given the whole limit.
static bool deserves_whole_limit(const Compile *b, const WordVec *items) {
  if (!are_many_slow(b) &&
      b->mlir->waited_seconds > WAITING_HEAD_START * b->checker->settings.hang_seconds)
    return false;
  for (uint32_t i = 0; i < items->count; i++) {
    uint64_t *count = hang_count(b, items->at[i]);
    if (*count) {
      ++*count;
      return (*count & (*count - 1)) == 0 && __builtin_ctzll(*count) % 3 == 0;
    }
  }
  return true;
}

static Fate settle(Compile *b, Job *job, const JobEnd *end, const ProcessResult *alone);

// The steps tell which pass hangs.
static Fate try_with_whole_limit(Compile *b, Job *job) {
  Mlir *mlir = b->mlir;
  WordVec items = pipeline_split(b->arena, mlir_passes_of(job->trial));
  b->slow++;
  if (!deserves_whole_limit(b, &items)) {
    trial_skip(job->trial, NO_INPUT, UNJUDGED_OUT_OF_FUEL);
    return FATE_CRASHED;
  }
  Compile patient = *b;
  patient.share = LIMITS_OF_A_HANG;
  job->is_stepped = mlir->has_dumps && !job->import && !mlir->reference;
  Launched launched = launch(&patient, &job, 1, 0);
  mlir->waited_seconds += launched.result.status.cpu_seconds;
  WordVec steps = mlir_steps_in(b->arena, mlir_word_of(launched.result.errors));
  // The limit is for the program's own size, and earlier passes may have made it far larger.
  if (launched.result.status.end == PROCESS_TIMED_OUT && steps.count > 1 &&
      VEC_LAST(&steps).length > steps.at[0].length + BYTES_PER_OP * OPS_PER_LIMIT) {
    trial_skip(job->trial, NO_INPUT, UNJUDGED_OUT_OF_FUEL);
    return FATE_CRASHED;
  }
  Fate fate = settle(&patient, job, launched.ends, &launched.result);
  uint32_t step = steps.count - (steps.count > 0);
  if (fate != FATE_HUNG && are_many_slow(b))
    b->share = mlir->hurried_share = fmin(2 * b->share, 1);
  if (fate == FATE_HUNG && step < items.count) {
    uint64_t *count = hang_count(b, items.at[step]);
    *count += !*count;
    if (job->is_stepped)
      mlir_cut_pipeline(mlir, job, step, false);
  }
  return fate;
}

static Fate report_hang(Compile *b, Job *job) {
  if (b->checker->settings.mode == CHECK_SAMPLED && b->share < LIMITS_OF_A_HANG)
    return try_with_whole_limit(b, job);
  failure_set(&job->trial->failure, FAILURE_HANG, CULPRIT_PIPELINE, "",
              "the tool has not finished after %.2g s of CPU time", time_limit(b, &job, 1));
  return FATE_HUNG;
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
  if (message.length && is_verifier_error(b, job, signature)) {
    failure_set(&job->trial->failure, FAILURE_INVALID_IR, CULPRIT_PIPELINE, signature, "%.*s",
                (int)message.length, message.chars);
  } else if (status.end == PROCESS_TIMED_OUT) {
    return report_hang(b, job);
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
  bool is_unstarted = b->mlir->has_markers && !mlir_word_contains(errors, MLIR_MARKER_LINE) &&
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

// `alone` is the result of a launch that had no other job, or NULL.
static Fate settle(Compile *b, Job *job, const JobEnd *end, const ProcessResult *alone) {
  if (end->progress == PROGRESS_NONE || end->progress == PROGRESS_TOGETHER)
    return FATE_OPEN;
  Word errors = end->errors;
  if (job->is_stepped && errors.chars)
    errors = mlir_judge_steps(b->mlir, job, errors);
  if (end->progress == PROGRESS_DONE || (job->is_stepped && trial_failed(job->trial)))
    return FATE_SETTLED;
  if (errors.chars)
    return report(b, job, end->status, errors);
  return alone ? report_alone(b, job, alone) : b->is_quiet ? FATE_SETTLED : FATE_SUSPECT;
}

static void compile_some(void *context, Attempt *attempt) {
  Compile *b = context;
  Job **jobs = (Job **)attempt->members;
  Launched launched = launch(b, jobs, attempt->count, 0);
  attempt->is_streamed = true;
  double *waited = &b->mlir->waited_seconds;
  *waited = fmax(*waited - WAITING_SHARE * launched.result.status.cpu_seconds, 0);
  for (uint32_t i = 0; i < attempt->count; i++) {
    if (launched.ends[i].progress == PROGRESS_NONE)
      continue;
    uint32_t *unrest = &b->mlir->unrest;
    *unrest = launched.ends[i].progress == PROGRESS_DONE ? *unrest - (*unrest > 0) : CALM;
    b->reached++;
    attempt->fates[i] =
        settle(b, jobs[i], &launched.ends[i], attempt->count == 1 ? &launched.result : NULL);
  }
  for (uint32_t i = 0; i < attempt->count; i++)
    if (launched.ends[i].progress == PROGRESS_TOGETHER)
      b->mlir->unrest = CALM;
}

static void leave_untested(void *context, void *job) {
  if (!((const Compile *)context)->is_quiet)
    trial_skip(((Job *)job)->trial, NO_INPUT, UNJUDGED_UNSUPPORTED);
}

// Drops what is left of earlier files.
static SharedOutput *find_shared(Mlir *mlir, const Import *import, uint64_t pipeline) {
  bool has_part = false;
  for (SharedOutput *old = mlir->shared.at; old != VEC_END(&mlir->shared); old++) {
    has_part |= old->part == import->part;
    if (old->part == import->part && old->module == import->module && old->pipeline == pipeline)
      return old;
  }
  if (!has_part) {
    mlir->shared.count = 0;
    arena_reset(&mlir->shared_arena);
  }
  return NULL;
}

static void share(const Compile *b, const Import *import, uint64_t pipeline, bool is_used,
                  const char *output) {
  Mlir *mlir = b->mlir;
  VEC_PUSH(&b->checker->target->arena, &mlir->shared,
           (SharedOutput){import->part, import->module, pipeline,
                          (uint32_t)(import - mlir->imports.at) + is_used,
                          .output = output
                                        ? mlir_word(arena_printf(&mlir->shared_arena, "%s", output))
                                        : (Word){0}});
}

// The tests that follow in a file will get the same pipeline, so one launch takes them all. One
// that fails there is launched again by itself.
static void compile_ahead(const Compile *b, Job *job, uint64_t pipeline) {
  enum { MOST_AHEAD = 64 };
  const Import *ahead[MOST_AHEAD] = {0};
  const char *texts[MOST_AHEAD] = {0};
  uint32_t count = 0;
  for (const Import *next = job->import;
       next != VEC_END(&b->mlir->imports) && next->first_part == job->import->first_part &&
       count < MOST_AHEAD;
       next++) {
    uint32_t place = 0;
    while (place < count && texts[place] != next->module)
      place++;
    if (place == count) {
      ahead[count] = next;
      texts[count++] = next->module;
    }
  }
  if (count < 2)
    return;
  count = mlir_run_on_each(b->mlir, b->arena, job->pipeline, OPT_GENERIC | OPT_UNREGISTERED, texts,
                           count, time_limit(b, &job, 1));
  for (uint32_t i = 0; i < count; i++)
    share(b, ahead[i], pipeline, false, texts[i]);
}

// One launch serves all the functions of a part. A function that is tested again gets a new one, as
// the tool may fail only sometimes.
static void compile_import(Compile *b, const Batch *batch, Job *job) {
  Mlir *mlir = b->mlir;
  const Import *import = job->import;
  uint64_t pipeline = hash_bytes(job->pipeline, strlen(job->pipeline));
  uint32_t user = (uint32_t)(import - mlir->imports.at);
  bool is_first_check = b->checker->stats && b->checker->settings.mode == CHECK_THOROUGH;
  if (is_first_check && !find_shared(mlir, import, pipeline))
    compile_ahead(b, job, pipeline);
  SharedOutput *known = find_shared(mlir, import, pipeline);
  if (known && known->output.chars && known->next_user <= user) {
    known->next_user = user + 1;
    job->output = known->output;
    return;
  }
  batch_run(batch, job, sizeof *job, 1);
  if (job->text.chars != import->module)
    batch_run(batch, job, sizeof *job, 1);
  else if (job->output.chars && !known)
    share(b, import, pipeline, true, job->output.chars);
}

static void compile_all(Compile *b, Job *jobs, uint32_t count) {
  Batch batch = {b, compile_some, leave_untested,
                 !b->is_quiet && b->checker->settings.first_failure_suffices};
  for (uint32_t first = 0, end; first < count; first = end) {
    for (end = first + 1;
         end < count && !mlir_goes_alone(&jobs[first]) && !mlir_goes_alone(&jobs[end]);)
      end++;
    if (mlir_goes_alone(&jobs[first]) && !b->is_quiet)
      compile_import(b, &batch, &jobs[first]);
    else
      batch_run(&batch, jobs + first, sizeof *jobs, end - first);
  }
}

void mlir_compile(Mlir *mlir, Job *jobs, uint32_t count) {
  if (!count)
    return;
  Compile b = {mlir, &mlir->work, jobs[0].trial->checker, .share = 1};
  if (b.checker->settings.mode == CHECK_SAMPLED)
    b.share = mlir->hurried_share = fmax(HURRY_RECOVERY * mlir->hurried_share, HURRIED_SHARE);
  compile_all(&b, jobs, count);
}

void mlir_compile_further(Mlir *mlir, const char *pipeline, Job *jobs, uint32_t count) {
  Job *next = ARENA_ARRAY(&mlir->work, Job, count);
  uint32_t next_count = 0;
  for (uint32_t i = 0; i < count; i++)
    if (jobs[i].output.chars)
      next[next_count++] = (Job){jobs[i].trial, jobs[i].import, .text = jobs[i].output,
                                 .pipeline = pipeline ? pipeline : jobs[i].pipeline};
  if (!next_count)
    return;
  Compile b = {mlir, &mlir->work, jobs[0].trial->checker, .share = 1, .is_quiet = true};
  compile_all(&b, next, next_count);
  for (uint32_t i = 0; i < count; i++)
    if (jobs[i].output.chars)
      jobs[i].output = next++->output;
}
