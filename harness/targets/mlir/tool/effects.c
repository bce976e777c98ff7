// What each pass of a pipeline changes. Stepped jobs show that, and a sample of the others goes
// through each start of its pipeline. What stands before and after a change is then cleaned up and
// compared.
#include "harness/targets/mlir/mlir.h"

enum { SURVEYED_PROGRAMS = 12, EARLY_CHANGES = 4, CHANGES_PER_LOOK = 32 };
// The starts of a pipeline cost the square of its length, so a long one gets a smaller sample.
enum { MOST_PROGRAMS_BY_SQUARE = 2048 };

// A program of the sample after `done` passes.
typedef struct Stage {
  const Job *job;
  uint32_t done;
  Word pass;         // the last of those
  Snapshot snapshot; // a hash of 0 is not known
  bool is_drawn;     // for the survey, and not only stepped
} Stage;

typedef VEC(Stage) Stages;

static bool has_steps(const Job *job, const WordVec *items) {
  return job->steps.count == items->count + 1;
}

// Counts the passes of the jobs that are not in the sample.
static Stages choose_stages(Mlir *mlir, const Job *jobs, uint32_t count) {
  Stages stages = {0};
  for (uint32_t first = 0, end; first < count; first = end) {
    for (end = first + 1; end < count && !strcmp(mlir_passes_of(jobs[end].trial),
                                                 mlir_passes_of(jobs[first].trial));)
      end++;
    WordVec items = pipeline_split(&mlir->work, mlir_passes_of(jobs[first].trial));
    uint32_t size = survey_size(&mlir->survey, jobs[first].trial, end - first, SURVEYED_PROGRAMS);
    size = min_u64(size,
                   1 + MOST_PROGRAMS_BY_SQUARE / max_u64(1, (uint64_t)items.count * items.count));
    for (uint32_t done = 0; done <= items.count; done++) {
      Word pass = done ? target_item_name(items.at[done - 1]) : (Word){0};
      for (const Job *job = jobs + first; job < jobs + end; job++)
        if (job->output.chars && (job < jobs + first + size || has_steps(job, &items)))
          VEC_PUSH(&mlir->work, &stages, (Stage){job, done, pass, {0}, job < jobs + first + size});
        else if (done)
          survey_count(&mlir->survey, job->trial, pass, EFFECT_UNSEEN);
    }
  }
  return stages;
}

static Job *run_stages(Mlir *mlir, const Stages *stages) {
  Arena *arena = &mlir->work;
  Job *jobs = ARENA_ARRAY(arena, Job, stages->count);
  Word *known = ARENA_ZEROED(arena, Word, stages->count);
  for (uint32_t i = 0; i < stages->count; i++) {
    uint32_t done = stages->at[i].done;
    jobs[i] = *stages->at[i].job;
    WordVec items = pipeline_split(arena, jobs[i].pipeline);
    if (has_steps(&jobs[i], &items))
      known[i] = jobs[i].steps.at[done];
    else if (done == items.count)
      known[i] = jobs[i].output;
    jobs[i].pipeline = pipeline_join(arena, items.at, done);
    jobs[i].output = known[i].chars ? (Word){0} : jobs[i].text;
  }
  mlir_compile_further(mlir, NULL, jobs, stages->count);
  for (uint32_t i = 0; i < stages->count; i++)
    jobs[i].output = known[i].chars ? known[i] : jobs[i].output;
  return jobs;
}

static uint64_t hash_of(Mlir *mlir, const Job *job, const char *constant_op) {
  return job->output.chars ? survey_hash(&mlir->program, job->output, constant_op) : 0;
}

// The stage of the same program before this one, which must not be its first.
static Stage *stage_before(Stage *stage) {
  Stage *before = stage - 1;
  while (before->job != stage->job)
    before--;
  return before;
}

// Cleaning up costs as much as two tests, so it is mostly for passes that have yet to do more.
static bool deserves_look(Mlir *mlir, const Stage *stage) {
  int index = registry_find(&stage->job->trial->checker->target->registry, stage->pass, NULL);
  if (stage->is_drawn || index < 0)
    return stage->is_drawn;
  uint32_t seen = ++mlir->changes_seen[index];
  bool is_early = seen <= EARLY_CHANGES || (seen & (seen - 1)) == 0;
  return seen % CHANGES_PER_LOOK == 0 || (is_early && !mlir->survey.passes[index].has_fired);
}

// Only the two sides of a change are cleaned up, and of a run of equal programs only the first.
static void take_snapshots(Mlir *mlir, Stages *stages) {
  Job *jobs = run_stages(mlir, stages);
  uint32_t *firsts = ARENA_ARRAY(&mlir->work, uint32_t, stages->count);
  bool *is_side = ARENA_ZEROED(&mlir->work, bool, stages->count);
  for (uint32_t i = 0; i < stages->count; i++) {
    Stage *stage = &stages->at[i], *before = stage->done ? stage_before(stage) : NULL;
    stage->snapshot.whole = hash_of(mlir, &jobs[i], NULL);
    firsts[i] = i;
    if (before && before->snapshot.whole == stage->snapshot.whole)
      firsts[i] = firsts[before - stages->at];
    else if (before && deserves_look(mlir, stage))
      is_side[i] = is_side[firsts[before - stages->at]] = true;
  }
  for (uint32_t i = 0; i < stages->count; i++)
    jobs[i].output = is_side[i] ? jobs[i].output : (Word){0};
  mlir_compile_further(mlir, MLIR_CLEANUP, jobs, stages->count);
  for (uint32_t i = 0; i < stages->count; i++)
    stages->at[i].snapshot.cleaned = firsts[i] < i ? stages->at[firsts[i]].snapshot.cleaned
                                                   : hash_of(mlir, &jobs[i], "\"arith.constant\"");
}

static PassEffect effect_between(Snapshot before, Snapshot after) {
  if (!before.whole || !after.whole)
    return EFFECT_UNSEEN;
  if (before.whole != after.whole && (!before.cleaned || !after.cleaned))
    return EFFECT_CHANGED;
  return survey_effect(before, after);
}

void mlir_count_passes(Mlir *mlir, const Job *jobs, uint32_t count) {
  if (!count || !jobs[0].trial->checker->stats)
    return;
  Stages stages = choose_stages(mlir, jobs, count);
  take_snapshots(mlir, &stages);
  for (Stage *stage = stages.at; stage != VEC_END(&stages); stage++)
    if (stage->done)
      survey_count(&mlir->survey, stage->job->trial, stage->pass,
                   effect_between(stage_before(stage)->snapshot, stage->snapshot));
}
