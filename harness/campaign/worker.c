// A worker's loop: claim a batch of seeds, make the cases, and test them.
#include "harness/campaign/worker_state.h"

// Once hangs and crashes of another compiler have cost this share of the workers' time, the passes
// with a notable part in that rest until they no longer have.
#define LOST_SHARE 0.25
#define NOTABLE_PART 0.1
// So many in a row mean that there is hardly a pipeline without the pass.
#define MOST_SKIPS_IN_A_ROW 200

// The shards take turns at the batches of one sequence of seeds.
static bool claim_batch(Worker *w) {
  const Plan *plan = w->plan;
  uint64_t batch = w->shared->batches_claimed++, before = batch * w->batch_size;
  if (plan->count && before >= plan->count)
    return false;
  WorkerSlot *slot = w->slot;
  slot->next = w->first_seed + (batch * plan->shard_count + plan->shard) * w->batch_size;
  slot->end =
      slot->next + (plan->count ? min_u64(w->batch_size, plan->count - before) : w->batch_size);
  slot->one_by_one = slot->counted = false;
  return true;
}

static bool has_resting_pass(Worker *w, const char *passes) {
  const SeenBugs *seen = &w->shared->seen;
  double lost = (double)w->shared->lost_microseconds;
  if (lost * 1e-6 <= LOST_SHARE * worker_seconds(w))
    return false;
  for (uint32_t i = 0; i < seen_bugs_count(seen); i++) {
    const SeenBug *bug = &seen->at[i];
    if (bug->costly_hits > 1 && (double)bug->lost_microseconds >= NOTABLE_PART * lost &&
        pipeline_without(&w->cases, passes, bug->culprit))
      return true;
  }
  return false;
}

// A campaign with a count promises which cases it tests, so it skips none.
static bool skips_batch(Worker *w, const char *passes) {
  if (!w->shared->lost_microseconds || w->plan->count || w->skips_in_a_row == MOST_SKIPS_IN_A_ROW)
    return false;
  // The same pipeline again is most likely the only one.
  uint64_t pipeline = passes ? hash_bytes(passes, strlen(passes)) : 0;
  bool skips = pipeline != w->last_pipeline && has_resting_pass(w, passes);
  w->last_pipeline = pipeline;
  w->skips_in_a_row = skips ? w->skips_in_a_row + 1 : 0;
  return skips;
}

static bool kept_stopping(const Worker *w, uint32_t count) {
  enum { ONE_IN = 8 };
  uint32_t stops = 0;
  for (uint32_t i = 0; i < count; i++)
    stops += trial_failed(&w->trials[i]) && w->trials[i].failure.input == NO_INPUT;
  return !w->checker->target->class->needs_sandbox && stops * ONE_IN >= count;
}

static void test_next_cases(Worker *w) {
  WorkerSlot *slot = w->slot;
  uint64_t first = slot->next;
  uint32_t count = slot->one_by_one ? 1 : (uint32_t)(slot->end - first);
  arena_reset(&w->cases);
  for (uint32_t i = 0; i < count; i++) {
    w->batch[i] = worker_make_case(w, first + i);
    w->trials[i].c = &w->batch[i];
    if (i == 0 && skips_batch(w, w->batch[0].passes)) {
      w->shared->programs_skipped += slot->end - first;
      slot->next = slot->end;
      return;
    }
  }

  // A batch that kills the worker is tested again, so it counts only once it is through.
  Stats *stats = count > 1 ? memset(w->batch_stats, 0, sizeof(Stats)) : &slot->stats;
  w->checker->settings.validate = w->validate;
  w->checker->settings.mode = CHECK_SAMPLED;
  w->checker->stats = slot->counted ? NULL : stats;
  clues_start(&w->clues, &w->shared->seen, count > 1 ? NULL : w->checker->stats);
  slot->seed = first;
  slot->in_hand = count;
  slot->test_started = clock_wall_seconds();
  slot->phase = PHASE_TESTING;
  check_batch(w->checker, w->trials, count);
  for (uint32_t i = 0; i < count && w->plan->source.learn; i++)
    w->plan->source.learn(w->plan->source.context, first + i, &w->trials[i]);
  w->batch_kept_stopping = kept_stopping(w, count);
  if (count > 1 && !slot->counted) {
    stats_add(&slot->stats, stats);
    slot->counted = true;
  }

  for (uint32_t i = 0; i < count; i++) {
    slot->next = first + i + 1;
    if (trial_failed(&w->trials[i]))
      follow_up_failure(w, first + i, &w->batch[i], &w->trials[i].failure, true);
  }
  follow_up_reductions(w);
}

void worker_run(const Plan *plan, Shared *shared, WorkerSlot *slot, int socket) {
  Worker w = {plan,
              plan->checker,
              shared,
              slot,
              socket,
              plan->checker->settings.validate,
              .batch_size = (uint32_t)max_u64(plan->checker->target->batch_size, 1)};
  // Seeds start far apart, and stay exact in programs that read JSON numbers as doubles.
  w.first_seed = (rng_seeded(plan->seed).state >> 12) / w.batch_size * w.batch_size;
  w.batch = ARENA_ARRAY(&w.lasting, Case, w.batch_size);
  w.trials = ARENA_ZEROED(&w.lasting, Trial, w.batch_size);
  w.batch_stats = ARENA_ARRAY(&w.lasting, Stats, 1);
  if (slot->report)
    follow_up_death(&w);
  while (!shared->stop_testing && (slot->next < slot->end || claim_batch(&w))) {
    test_next_cases(&w);
    if (slot->unsolved && slot->next == slot->end)
      follow_up_unsolved_batch(&w);
  }
  slot->phase = PHASE_DONE;
  arena_destroy(&w.lasting);
  arena_destroy(&w.cases);
  arena_destroy(&w.scratch);
}
