// What a worker does about a failure, within the time that the campaign can spare.
#include "harness/campaign/worker_state.h"
#include "src/support/file.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// Later hits of seen bugs get this share of the workers' time for blame, and as much again for
// reduction; less if the bug is on the list of known ones. The head start lets a short campaign
// look at all of them.
#define SAMPLING_SHARE 0.1
#define KNOWN_SAMPLING_SHARE 0.025
#define SAMPLING_HEAD_START_SECONDS 0.25
// So many hits of an anonymous bug are all reduced, if there is time.
#define EARLY_SAMPLES 16
// Reductions get shorter as triage nears this share of a campaign's time.
#define TRIAGE_SHARE 0.5
#define LEAST_REDUCE_SECONDS 3.0
// The reduction of a hang can take minutes. So it pauses after this many of the target's time
// limits, and goes on only while triage has taken less than that share of the time so far. A turn
// that gains nothing makes the next twice as long.
#define LIMITS_IN_A_TURN 15
#define RESUMING_SHARE 0.25
enum { MOST_IDLE_TURNS = 4 };
// Once triage has taken this share, known bugs are reduced only if most reductions have taken less
// than that part of the campaign.
#define KNOWN_TRIAGE_SHARE 0.1
#define CHEAP_REDUCTION_PART 0.02

static Filed file_with_supervisor(void *worker, const Hit *hit) {
  const Worker *w = worker;
  Filed filed;
  if (!hit_send(w->socket, hit) || !fd_read_all(w->socket, &filed, sizeof filed))
    _exit(0); // the supervisor is gone
  return filed;
}

static void start_recorder(Worker *w, Recorder *r, const Case *c, const Failure *failure) {
  worker_enter(w, PHASE_TRIAGE, CULPRIT_TRIAGE);
  *r = (Recorder){w->checker, c, &w->cases, file_with_supervisor, .context = w};
  recorder_start(r, failure);
  r->hit.texts[HIT_SEED] = arena_printf(&w->cases, "%" PRIu64, w->slot->seed);
}

// A program that only runs out of fuel costs little, and so do a few crashes in a batch.
static bool is_costly(const Worker *w, const Failure *failure) {
  // A target that mixes pipelines keeps its hangs short itself.
  return !w->checker->target->mixes_pipelines && failure->input == NO_INPUT &&
         (failure->kind == FAILURE_HANG || w->batch_kept_stopping);
}

// By the clock, as the campaign's time is: under load, a hang takes longer than its limit.
static uint64_t take_lost_time(Worker *w) {
  double now = clock_wall_seconds();
  uint64_t lost = (uint64_t)((now - w->slot->test_started) * 1e6);
  w->shared->lost_microseconds += lost;
  w->slot->test_started = now;
  return lost;
}

static void charge_lost_time(SeenBug *bug, uint64_t lost) {
  bug->costly_hits += lost > 0;
  bug->lost_microseconds += lost;
}

// Only blame and reduction tell the wrong results of another compiler apart.
static bool is_anonymous(const Worker *w, const Failure *failure) {
  return !w->checker->target->class->traces_passes && failure->kind == FAILURE_WRONG_RESULT;
}

// Each bug gets an equal part of the time for sampling, however often it is hit. An anonymous
// failure may also have what the others leave.
static bool within_budget(const Worker *w, const SeenBug *bug, TriageStage stage,
                          const Failure *raw) {
  const SeenBugs *seen = &w->shared->seen;
  uint64_t equal_parts = bug->microseconds[stage] * seen_bugs_count(seen), total = 0;
  for (uint32_t i = 0; is_anonymous(w, raw) && i < seen_bugs_count(seen); i++)
    total += seen->at[i].microseconds[stage];
  uint64_t spent = is_anonymous(w, raw) ? min_u64(total, equal_parts) : equal_parts;
  double share = bug->is_upstream ? KNOWN_SAMPLING_SHARE : SAMPLING_SHARE;
  double budget = SAMPLING_HEAD_START_SECONDS + share * worker_seconds(w);
  // These are quick, and what a campaign with a count keeps should not depend on the clock.
  bool is_free = w->plan->count && w->checker->target->class->traces_passes &&
                 raw->kind == FAILURE_WRONG_RESULT && bug->samples <= EARLY_SAMPLES;
  return !w->shared->stop_testing && (is_free || (double)spent * 1e-6 < budget);
}

// Returns the microseconds since `start`.
static uint64_t charge_triage(Worker *w, double start) {
  double seconds = clock_wall_seconds() - start;
  w->slot->triage_seconds += seconds;
  return (uint64_t)(seconds * 1e6);
}

// A campaign with a count, or one that is to stop at a finding, has no tests to keep time for.
static bool takes_turns(const Worker *w) {
  return !w->plan->count && !w->plan->stop_after && !w->checker->target->class->traces_passes;
}

static double seconds_for_reduction(const Worker *w, uint32_t waiting, uint32_t idle_turns) {
  const Plan *plan = w->plan;
  double turn = LIMITS_IN_A_TURN * w->checker->settings.hang_seconds * (1 << idle_turns);
  double most = takes_turns(w) ? fmin(turn, REDUCE_SECONDS) : REDUCE_SECONDS;
  if (plan->seconds <= 0)
    return most;
  double budget = TRIAGE_SHARE * plan->seconds - w->slot->triage_seconds;
  double until_end = plan->seconds + plan->grace_seconds - worker_seconds(w) / plan->jobs;
  double share = fmin(budget / (waiting + 1), until_end / waiting);
  return fmin(most, fmax(LEAST_REDUCE_SECONDS, share));
}

static void pause_if_cut_short(Worker *w, const Hit *hit, uint32_t idle_turns) {
  const char *note = hit->texts[HIT_NOTE];
  if (!takes_turns(w) || !note || !strstr(note, NOTE_CUT_SHORT) || idle_turns > MOST_IDLE_TURNS)
    return;
  PausedCase paused = {*hit, w->slot->seed, idle_turns};
  for (const char **text = paused.hit.texts; text < paused.hit.texts + HIT_TEXT_COUNT; text++)
    *text = *text ? arena_string(&w->lasting, *text, strlen(*text)) : NULL;
  VEC_PUSH(&w->lasting, &w->paused, paused);
}

// Returns the microseconds that it took.
static uint64_t reduce_for_a_turn(Worker *w, Recorder *r, uint64_t seed, uint32_t waiting,
                                  uint32_t idle_turns) {
  ReduceLimits limits = {seconds_for_reduction(w, waiting, idle_turns), &w->shared->stop_triage};
  w->slot->seed = seed;
  worker_enter(w, PHASE_TRIAGE, CULPRIT_TRIAGE);
  double start = clock_wall_seconds();
  recorder_reduce_and_file(r, &limits);
  return charge_triage(w, start);
}

static void resume_reduction(Worker *w) {
  if (!w->paused.count || w->shared->stop_testing ||
      w->slot->triage_seconds > RESUMING_SHARE * worker_seconds(w) / w->plan->jobs)
    return;
  PausedCase next = VEC_POP(&w->paused);
  Case c;
  if (!finding_parse_case(w->checker->target, &w->cases, next.hit.texts[HIT_REDUCED], &c,
                          &(Diag){0}))
    return;
  w->checker->settings.validate = NULL;
  Recorder r = {w->checker, &c, &w->cases, file_with_supervisor, .context = w, .hit = next.hit};
  reduce_for_a_turn(w, &r, next.seed, 1, next.idle_turns);
  bool has_shrunk = strlen(r.hit.texts[HIT_REDUCED]) < strlen(next.hit.texts[HIT_REDUCED]);
  pause_if_cut_short(w, &r.hit, has_shrunk ? 0 : next.idle_turns + 1);
}

// The list has a reproducer already. A campaign that is to stop at a finding, or that has no time
// to keep, reduces even that once.
static bool spares_reduction(const Worker *w, const Failure *blamed) {
  double seconds = w->plan->seconds;
  return *blamed->known && seconds > 0 && !w->plan->stop_after && w->cheap_majority <= 0 &&
         w->slot->triage_seconds >= KNOWN_TRIAGE_SHARE * seconds;
}

static uint64_t effort_of(const WaitingCase *waiting) {
  return (uint64_t)waiting->recorder.hit.original_ops *
         (1 + strlen(waiting->c.passes ? waiting->c.passes : ""));
}

// New findings come before samples, and the quick ones first, so that few wait for a slow one.
static int compare_waiting(const void *left, const void *right) {
  const WaitingCase *a = left, *b = right;
  if (a->is_first != b->is_first)
    return a->is_first ? -1 : 1;
  return (effort_of(a) > effort_of(b)) - (effort_of(a) < effort_of(b));
}

void follow_up_reductions(Worker *w) {
  if (w->reductions.count > 1)
    qsort(w->reductions.at, w->reductions.count, sizeof *w->reductions.at, compare_waiting);
  for (uint32_t i = 0; i < w->reductions.count && !w->shared->stop_triage; i++) {
    WaitingCase *next = &w->reductions.at[i];
    if (spares_reduction(w, &next->recorder.hit.failure) && next->is_first)
      continue;
    next->recorder.c = &next->c;
    uint64_t spent = reduce_for_a_turn(w, &next->recorder, next->seed, w->reductions.count - i, 0);
    // A further case of a finding is only a sample.
    if (next->is_first)
      pause_if_cut_short(w, &next->recorder.hit, 0);
    w->cheap_majority += (double)spent * 1e-6 < CHEAP_REDUCTION_PART * w->plan->seconds ? 1 : -1;
    if (next->bug) {
      next->bug->microseconds[TRIAGE_REDUCED] += spent;
      seen_bug_learn_change(next->bug, &next->recorder.hit.failure);
    }
  }
  w->reductions.count = 0;
  resume_reduction(w);
}

// Another reduction may give a smaller case, or show a second bug behind the same blame.
static bool wants_another_reduction(const Worker *w, const SeenBug *bug, const Failure *raw,
                                    const Failure *blamed) {
  uint64_t samples = bug->samples;
  if (bug->is_upstream && blamed->kind != FAILURE_WRONG_RESULT)
    return false;
  bool is_early = !bug->is_upstream && identity_needs_reduction(w->checker->target, blamed) &&
                  samples <= EARLY_SAMPLES;
  return (is_early || (samples & (samples - 1)) == 0 || samples % 64 == 0) &&
         within_budget(w, bug, TRIAGE_REDUCED, raw);
}

// `presumed` is the bug that the failure was taken for, or NULL.
static void triage(Worker *w, const Case *c, const Failure *raw, SeenBug *presumed,
                   bool is_stranger, uint64_t lost) {
  SeenBugs *seen = &w->shared->seen;
  const Registry *registry = &w->checker->target->registry;
  Recorder r;
  start_recorder(w, &r, c, raw);
  if (!presumed)
    recorder_file_raw(&r);
  if (!presumed && w->shared->stop_triage) {
    seen_bugs_learn(seen, registry, raw, raw, &w->clues, &w->cases);
    return;
  }

  double start = clock_wall_seconds();
  recorder_blame(&r);
  uint64_t spent = charge_triage(w, start);
  if (presumed)
    presumed->microseconds[TRIAGE_BLAMED] += spent;

  // A bug is filed before other workers can count hits of it.
  bool is_filed = !presumed || !seen_bugs_find(seen, raw, &r.hit.failure);
  Filed filed = is_filed ? recorder_file_blamed(&r) : (Filed){0};
  SeenBug *bug = seen_bugs_learn(seen, registry, raw, &r.hit.failure, &w->clues, &w->cases);
  if (bug)
    charge_lost_time(bug, lost);
  if (!is_filed && bug) {
    if (!is_stranger && !wants_another_reduction(w, bug, raw, &r.hit.failure)) {
      bug->unsaved_hits++;
      return;
    }
    filed = recorder_file_blamed(&r);
  }
  // It may be a new bug, even if an earlier campaign has reduced one that looked the same.
  bool is_doubtful = bug && bug->samples == 1 && !bug->is_upstream &&
                     identity_needs_reduction(w->checker->target, &r.hit.failure);
  if (filed.needs_reducing || is_doubtful || (!is_filed && filed.settled))
    VEC_PUSH(&w->lasting, &w->reductions, (WaitingCase){r, *c, w->slot->seed, bug, is_filed});
}

// A test changes the program, so it is made anew. The inputs stay: a proof may have added one.
static Case remake_case(Worker *w, const char *passes) {
  Case c = worker_make_case(w, w->slot->seed);
  c.passes = passes;
  c.inputs = w->failed->inputs;
  return c;
}

// Tells whether the case also fails with the pipeline `passes`, and if so replaces the failure.
static bool fails_with(Worker *w, const char *passes, Failure *failure) {
  Case c = remake_case(w, passes);
  Trial trial = {.c = &c};
  w->slot->failure = *failure;
  w->slot->phase = PHASE_RETESTING;
  check_batch(w->checker, &trial, 1);
  if (trial_failed(&trial))
    *failure = trial.failure;
  return trial_failed(&trial);
}

// Where only blame could name the guilty pass, one more test shows whether the bug's pass is
// needed at all. If not, the failure and the clues become those of the shorter pipeline.
static SeenBug *find_bug(Worker *w, Failure *failure) {
  for (;;) {
    SeenBug *bug = seen_bugs_match(&w->shared->seen, failure, &w->clues, &w->cases);
    if (!bug || !w->checker->target->class->traces_passes ||
        strcmp(failure->culprit, CULPRIT_PIPELINE) != 0)
      return bug;
    const char *rest = pipeline_without(&w->cases, w->clues.passes, bug->culprit);
    if (!rest || !*rest || !fails_with(w, rest, failure))
      return bug;
    w->clues.passes = rest;
  }
}

void follow_up_failure(Worker *w, uint64_t seed, const Case *failed, Failure *failure,
                       bool heed_seen_bugs) {
  w->slot->seed = seed;
  worker_enter(w, PHASE_TRIAGE, CULPRIT_TRIAGE);
  w->checker->stats = NULL;
  w->checker->settings.mode = CHECK_THOROUGH;
  // With its counterexample among the inputs, a refuted case is an ordinary failure.
  w->checker->settings.validate = NULL;
  uint64_t lost = is_costly(w, failure) ? take_lost_time(w) : 0;
  w->failed = failed;
  w->clues.passes = failed->passes;
  SeenBug *bug = heed_seen_bugs ? find_bug(w, failure) : NULL;
  bool is_plain =
      bug && bug->is_upstream && failure->kind != FAILURE_WRONG_RESULT && *failure->signature;
  bool is_stranger = bug && bug->has_changed_ops && !w->shared->stop_testing &&
                     seen_bug_meets_stranger(bug, remake_case(w, w->clues.passes).module);
  worker_enter(w, PHASE_TRIAGE, CULPRIT_TRIAGE);
  if (is_plain || (bug && !is_stranger && !within_budget(w, bug, TRIAGE_BLAMED, failure))) {
    bug->unsaved_hits++;
    charge_lost_time(bug, lost);
  } else {
    Case c = remake_case(w, w->clues.passes);
    triage(w, &c, failure, bug, is_stranger, lost);
  }
  w->failed = NULL;
}

void follow_up_death(Worker *w) {
  WorkerSlot *slot = w->slot;
  DeathReport report = slot->report;
  Failure failure = slot->failure;
  // Only a target that runs in the process gets a sandbox, so on another, triage would die too.
  if (report == REPORT_FAILURE && !w->checker->target->class->needs_sandbox)
    report = REPORT_UNTRIAGED;
  slot->report = REPORT_NONE;
  Case c = report == REPORT_WITHOUT_CASE ? (Case){0} : worker_make_case(w, slot->seed);
  clues_start(&w->clues, &w->shared->seen, NULL);
  if (report == REPORT_FAILURE || report == REPORT_UNEXPLAINED) {
    follow_up_failure(w, slot->seed, &c, &failure, report == REPORT_FAILURE);
    follow_up_reductions(w);
  } else {
    Recorder r;
    start_recorder(w, &r, c.module ? &c : NULL, &failure);
    slot->phase = PHASE_STARTING; // a death here would be reported again for ever
    recorder_file_blamed(&r);
  }
}

void follow_up_unsolved_batch(Worker *w) {
  WorkerSlot *slot = w->slot;
  Failure *failure = &slot->failure;
  size_t length = strlen(failure->detail);
  snprintf(
      failure->detail + length, sizeof failure->detail - length,
      "\nIt happened in the batch that ends with this case, and with none of its cases alone.");
  slot->unsolved = false;
  slot->report = REPORT_UNTRIAGED;
  follow_up_death(w);
}

void worker_note_death(WorkerSlot *slot, const Failure *death) {
  if (slot->phase == PHASE_RETESTING) {
    slot->report = REPORT_UNEXPLAINED;
    return;
  }
  slot->failure = *death;
  slot->unsolved = slot->phase == PHASE_TESTING && slot->in_hand > 1;
  if (slot->phase == PHASE_TRIAGE) {
    slot->failure.ours = true;
    snprintf(slot->failure.culprit, sizeof slot->failure.culprit, CULPRIT_TRIAGE);
    slot->report = REPORT_UNTRIAGED;
  } else if (slot->unsolved) {
    slot->one_by_one = true;
  } else {
    slot->report = slot->phase == PHASE_GENERATING ? REPORT_WITHOUT_CASE : REPORT_FAILURE;
    slot->failure.input = NO_INPUT;
    if (slot->seed == slot->next) {
      slot->next++;
      slot->stats.programs += slot->phase == PHASE_GENERATING && !slot->counted;
    } else if (slot->seed > slot->next) { // go through the cases before it first
      slot->report = REPORT_NONE;
      slot->one_by_one = true;
    }
  }
}
