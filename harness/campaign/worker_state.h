// What the two halves of a worker share: worker.c tests batches, and follow_up.c their failures.
#ifndef CAMPAIGN_WORKER_STATE_H
#define CAMPAIGN_WORKER_STATE_H

#include "harness/campaign/record.h"
#include "harness/campaign/worker.h"
#include "src/support/clock.h"

// Making or printing the largest cases takes longer than a pass may.
#define OWN_STAGE_PATIENCE 30

// Reductions wait until every failure of their batch is blamed, which is quicker and tells more.
typedef struct WaitingCase {
  Recorder recorder;
  Case c;
  uint64_t seed;
  SeenBug *bug;  // may be NULL
  bool is_first; // of its finding; a further one has been chosen within a budget
} WaitingCase;

// A reduction whose turn has ended. Its texts are in the worker's lasting memory.
typedef struct PausedCase {
  Hit hit;
  uint64_t seed;
  uint32_t idle_turns; // those in a row that have not made it smaller
} PausedCase;

typedef struct Worker {
  const Plan *plan;
  Checker *checker;
  Shared *shared;
  WorkerSlot *slot;
  int socket;
  Validator *validate; // for first tests only
  uint32_t batch_size;
  uint64_t first_seed;
  Arena lasting, cases, scratch;
  Case *batch;
  Trial *trials;
  Stats *batch_stats;
  const Case *failed; // as its test left it
  Clues clues;
  VEC(WaitingCase) reductions;
  VEC(PausedCase) paused;
  int32_t cheap_majority; // the cheap reductions less the others
  uint32_t skips_in_a_row;
  uint64_t last_pipeline;
  bool batch_kept_stopping; // another compiler died on, or refused, much of the last batch
} Worker;

static inline void worker_enter(Worker *w, Phase phase, const char *stage) {
  watch_stage(w->checker->watch, stage, true);
  w->checker->watch->patience = OWN_STAGE_PATIENCE;
  w->slot->phase = phase;
}

static inline Case worker_make_case(Worker *w, uint64_t seed) {
  w->slot->seed = seed;
  worker_enter(w, PHASE_GENERATING, "generator");
  return w->plan->source.make(w->plan->source.context, &w->cases, &w->scratch, seed);
}

static inline double worker_seconds(const Worker *w) {
  return (clock_wall_seconds() - w->shared->started) * w->plan->jobs;
}

// Blames and files a failure, or only counts it if it is a further hit of a known bug.
void follow_up_failure(Worker *w, uint64_t seed, const Case *failed, Failure *failure,
                       bool heed_seen_bugs);
void follow_up_reductions(Worker *w);
// Files the failure that killed the worker before this one.
void follow_up_death(Worker *w);
void follow_up_unsolved_batch(Worker *w);

#endif
