// What a worker does about a failure, within the time that the campaign can spare.
#include "harness/campaign/worker_state.h"
#include "src/support/file.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

// Later hits of known bugs get this share of the workers' time for blame, and as much again for
// reduction. The head start lets a short campaign look at all of them.
#define SAMPLING_SHARE 0.1
#define SAMPLING_HEAD_START_SECONDS 0.25
// So many hits of an anonymous suspect are all reduced, if there is time.
#define EARLY_SAMPLES 16
// Reductions get shorter as triage nears this share of a campaign's time.
#define TRIAGE_SHARE 0.5
#define LEAST_REDUCE_SECONDS 1.0

static Receipt file_with_supervisor(void *worker, const Sighting *sighting) {
  const Worker *w = worker;
  Receipt receipt;
  if (!sighting_send(w->socket, sighting) || !fd_read_all(w->socket, &receipt, sizeof receipt))
    _exit(0); // the supervisor is gone
  return receipt;
}

static void start_recording(Worker *w, Recording *r, const Case *c, const Failure *failure) {
  worker_enter(w, PHASE_TRIAGE, CULPRIT_TRIAGE);
  *r = (Recording){w->checker, c, &w->cases, file_with_supervisor, .context = w};
  recording_start(r, failure);
  r->sighting.texts[SIGHTING_SEED] = arena_printf(&w->cases, "%" PRIu64, w->desk->seed);
}

// A program that only runs out of fuel costs little, and so do a few crashes in a batch.
static bool is_costly(const Worker *w, const Failure *failure) {
  return failure->input == NO_INPUT && (failure->kind == FAILURE_HANG || w->batch_kept_stopping);
}

// By the clock, as the campaign's time is: under load, a hang takes longer than its limit.
static uint64_t take_lost_time(Worker *w) {
  double now = clock_wall_seconds();
  uint64_t lost = (uint64_t)((now - w->desk->test_started) * 1e6);
  w->board->lost_microseconds += lost;
  w->desk->test_started = now;
  return lost;
}

static void charge_lost_time(Suspect *suspect, uint64_t lost) {
  suspect->costly_hits += lost > 0;
  suspect->lost_microseconds += lost;
}

// Only blame and reduction tell the wrong results of another compiler apart.
static bool is_anonymous(const Worker *w, const Failure *failure) {
  return !w->checker->target->class->traces_passes && failure->kind == FAILURE_WRONG_RESULT;
}

// Each suspect gets an equal part of the time for sampling, however often it is hit. An anonymous
// failure may also have what the others leave.
static bool within_budget(const Worker *w, const Suspect *suspect, Chore chore,
                          const Failure *raw) {
  const Suspects *suspects = &w->board->suspects;
  uint64_t equal_parts = suspect->microseconds[chore] * suspects_count(suspects), total = 0;
  for (uint32_t i = 0; is_anonymous(w, raw) && i < suspects_count(suspects); i++)
    total += suspects->at[i].microseconds[chore];
  uint64_t spent = is_anonymous(w, raw) ? min_u64(total, equal_parts) : equal_parts;
  double budget = SAMPLING_HEAD_START_SECONDS + SAMPLING_SHARE * worker_seconds(w);
  return !w->board->stop_testing && (double)spent * 1e-6 < budget;
}

// Returns the microseconds since `start`.
static uint64_t charge_triage(Worker *w, double start) {
  double seconds = clock_wall_seconds() - start;
  w->desk->triage_seconds += seconds;
  return (uint64_t)(seconds * 1e6);
}

static double seconds_for_reduction(const Worker *w, uint32_t waiting) {
  const Plan *plan = w->plan;
  if (plan->seconds <= 0)
    return REDUCE_SECONDS;
  double budget = TRIAGE_SHARE * plan->seconds - w->desk->triage_seconds;
  double until_end = plan->seconds + plan->grace_seconds - worker_seconds(w) / plan->jobs;
  double share = fmin(budget / (waiting + 1), until_end / waiting);
  return fmin(REDUCE_SECONDS, fmax(LEAST_REDUCE_SECONDS, share));
}

void follow_up_reductions(Worker *w) {
  for (uint32_t i = 0; i < w->reductions.count && !w->board->stop_triage; i++) {
    Reduction *next = &w->reductions.at[i];
    ReduceLimits limits = {seconds_for_reduction(w, w->reductions.count - i),
                           &w->board->stop_triage};
    w->desk->seed = next->seed;
    worker_enter(w, PHASE_TRIAGE, CULPRIT_TRIAGE);
    double start = clock_wall_seconds();
    next->recording.c = &next->c;
    recording_reduce_and_file(&next->recording, &limits);
    uint64_t spent = charge_triage(w, start);
    if (next->suspect)
      next->suspect->microseconds[CHORE_REDUCE] += spent;
  }
  w->reductions.count = 0;
}

// Another reduction may give a smaller case, or show a second bug behind the same blame.
static bool wants_another_reduction(const Worker *w, const Suspect *suspect, const Failure *raw) {
  uint64_t samples = suspect->samples;
  bool is_early = is_anonymous(w, raw) && samples <= EARLY_SAMPLES;
  return (is_early || (samples & (samples - 1)) == 0 || samples % 64 == 0) &&
         within_budget(w, suspect, CHORE_REDUCE, raw);
}

// `presumed` is the suspect that the failure was taken for, or NULL.
static void triage(Worker *w, const Case *c, const Failure *raw, Suspect *presumed, uint64_t lost) {
  Suspects *suspects = &w->board->suspects;
  const Registry *registry = &w->checker->target->registry;
  Recording r;
  start_recording(w, &r, c, raw);
  if (!presumed)
    recording_file_raw(&r);
  if (!presumed && w->board->stop_triage) {
    suspects_learn(suspects, registry, raw, raw, &w->clues, &w->cases);
    return;
  }

  double start = clock_wall_seconds();
  uint64_t fingerprint = recording_blame(&r);
  uint64_t spent = charge_triage(w, start);
  if (presumed)
    presumed->microseconds[CHORE_BLAME] += spent;

  // A suspect is filed before other workers can count hits of it.
  bool is_filed = !presumed || !suspects_find(suspects, failure_fingerprint(raw), fingerprint);
  Receipt receipt = is_filed ? recording_file_blamed(&r) : (Receipt){0};
  Suspect *suspect =
      suspects_learn(suspects, registry, raw, &r.sighting.failure, &w->clues, &w->cases);
  if (suspect)
    charge_lost_time(suspect, lost);
  if (!is_filed && suspect) {
    if (!wants_another_reduction(w, suspect, raw)) {
      suspect->unsaved_hits++;
      return;
    }
    receipt = recording_file_blamed(&r);
  }
  if (receipt.needs_reducing || (!is_filed && receipt.settled))
    VEC_PUSH(&w->lasting, &w->reductions, (Reduction){r, *c, w->desk->seed, suspect});
}

// A test changes the program, so it is made anew. The inputs stay: a proof may have added one.
static Case remake_case(Worker *w, const char *passes) {
  Case c = worker_make_case(w, w->desk->seed);
  c.passes = passes;
  c.inputs = w->failed->inputs;
  return c;
}

// Tells whether the case also fails with the pipeline `passes`, and if so replaces the failure.
static bool fails_with(Worker *w, const char *passes, Failure *failure) {
  Case c = remake_case(w, passes);
  Trial trial = {.c = &c};
  w->desk->failure = *failure;
  w->desk->phase = PHASE_PROBING;
  check_batch(w->checker, &trial, 1);
  if (trial_failed(&trial))
    *failure = trial.failure;
  return trial_failed(&trial);
}

// Where only blame could name the guilty pass, one more test shows whether the suspect's pass is
// needed at all. If not, the failure and the clues become those of the shorter pipeline.
static Suspect *find_suspect(Worker *w, Failure *failure) {
  for (;;) {
    Suspect *suspect = suspects_match(&w->board->suspects, failure, &w->clues, &w->cases);
    if (!suspect || !w->checker->target->class->traces_passes ||
        strcmp(failure->culprit, CULPRIT_PIPELINE) != 0)
      return suspect;
    const char *rest = suspects_drop_pass(&w->cases, w->clues.passes, suspect->culprit);
    if (!rest || !*rest || !fails_with(w, rest, failure))
      return suspect;
    w->clues.passes = rest;
  }
}

void follow_up_failure(Worker *w, uint64_t seed, const Case *failed, Failure *failure,
                       bool heed_suspects) {
  w->desk->seed = seed;
  worker_enter(w, PHASE_TRIAGE, CULPRIT_TRIAGE);
  w->checker->stats = NULL;
  w->checker->settings.mode = CHECK_THOROUGH;
  // With its counterexample among the inputs, a refuted case is an ordinary failure.
  w->checker->settings.validate = NULL;
  uint64_t lost = is_costly(w, failure) ? take_lost_time(w) : 0;
  w->failed = failed;
  w->clues.passes = failed->passes;
  Suspect *suspect = heed_suspects ? find_suspect(w, failure) : NULL;
  if (suspect && !within_budget(w, suspect, CHORE_BLAME, failure)) {
    suspect->unsaved_hits++;
    charge_lost_time(suspect, lost);
  } else {
    Case c = remake_case(w, w->clues.passes);
    triage(w, &c, failure, suspect, lost);
  }
  w->failed = NULL;
}

void follow_up_debt(Worker *w) {
  Desk *desk = w->desk;
  Debt debt = desk->debt;
  Failure failure = desk->failure;
  // Only a target that runs in the process gets a sandbox, so on another, triage would die too.
  if (debt == DEBT_FAILURE && !w->checker->target->class->needs_sandbox)
    debt = DEBT_UNTRIAGED;
  desk->debt = DEBT_NONE;
  Case c = debt == DEBT_WITHOUT_CASE ? (Case){0} : worker_make_case(w, desk->seed);
  clues_start(&w->clues, &w->board->suspects, NULL);
  if (debt == DEBT_FAILURE || debt == DEBT_UNEXPLAINED) {
    follow_up_failure(w, desk->seed, &c, &failure, debt == DEBT_FAILURE);
    follow_up_reductions(w);
  } else {
    Recording r;
    start_recording(w, &r, c.module ? &c : NULL, &failure);
    desk->phase = PHASE_STARTING; // a death here would be owed for ever
    recording_file_blamed(&r);
  }
}

void follow_up_unsolved_batch(Worker *w) {
  Desk *desk = w->desk;
  Failure *failure = &desk->failure;
  size_t length = strlen(failure->detail);
  snprintf(
      failure->detail + length, sizeof failure->detail - length,
      "\nIt happened in the batch that ends with this case, and with none of its cases alone.");
  desk->unsolved = false;
  desk->debt = DEBT_UNTRIAGED;
  follow_up_debt(w);
}

void worker_bequeath(Desk *desk, const Failure *death) {
  if (desk->phase == PHASE_PROBING) {
    desk->debt = DEBT_UNEXPLAINED;
    return;
  }
  desk->failure = *death;
  desk->unsolved = desk->phase == PHASE_TESTING && desk->in_hand > 1;
  if (desk->phase == PHASE_TRIAGE) {
    desk->failure.ours = true;
    snprintf(desk->failure.culprit, sizeof desk->failure.culprit, CULPRIT_TRIAGE);
    desk->debt = DEBT_UNTRIAGED;
  } else if (desk->unsolved) {
    desk->one_by_one = true;
  } else {
    desk->debt = desk->phase == PHASE_GENERATING ? DEBT_WITHOUT_CASE : DEBT_FAILURE;
    desk->failure.input = NO_INPUT;
    if (desk->seed == desk->next) {
      desk->next++;
      desk->stats.programs += desk->phase == PHASE_GENERATING && !desk->counted;
    } else if (desk->seed > desk->next) { // go through the cases before it first
      desk->debt = DEBT_NONE;
      desk->one_by_one = true;
    }
  }
}
