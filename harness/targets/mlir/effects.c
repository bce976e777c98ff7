// What each pass of a pipeline changes. A sample of a batch goes through the passes one at a time,
// and what stands before and after a change is then cleaned up and compared.
#include "harness/targets/mlir/mlir.h"

enum { SURVEYED_PROGRAMS = 12 };

// The programs of the sample before each pass, and after the last.
typedef struct Stages {
  Job *at;
  uint32_t size, pass_count;
} Stages;

static Job *stage_job(const Stages *stages, uint32_t stage, uint32_t program) {
  return &stages->at[stage * stages->size + program];
}

static Stages run_stages(Mlir *mlir, const WordVec *items, const Job *jobs, uint32_t size) {
  Arena *arena = &mlir->work;
  Stages stages = {ARENA_ARRAY(arena, Job, (items->count + 1) * size), size, items->count};
  for (uint32_t i = 0; i < size; i++) {
    *stage_job(&stages, items->count, i) = *stage_job(&stages, 0, i) = jobs[i];
    stage_job(&stages, 0, i)->output = jobs[i].output.chars ? jobs[i].text : (Word){0};
  }
  mlir_compile_further(mlir, "", stages.at, size);
  WordVec step = {0}; // the libraries so far, and one pass
  for (uint32_t pass = 0; pass + 1 < items->count; pass++) {
    Job *next =
        memcpy(stage_job(&stages, pass + 1, 0), stage_job(&stages, pass, 0), size * sizeof *next);
    VEC_PUSH(arena, &step, items->at[pass]);
    if (word_is(target_item_name(items->at[pass]), MLIR_PRELOAD_PASS))
      continue;
    const char *passes = pipeline_join(arena, step.at, step.count--);
    mlir_compile_further(mlir, mlir_anchored_pipeline(mlir, arena, passes), next, size);
  }
  return stages;
}

static uint64_t hash_of(Mlir *mlir, const Job *job, const char *constant_op) {
  return job->output.chars ? survey_hash(&mlir->program, job->output, constant_op) : 0;
}

// One for each job of the stages. A hash of 0 is not known.
static Snapshot *take_snapshots(Mlir *mlir, Stages *stages) {
  uint32_t size = stages->size, count = (stages->pass_count + 1) * size;
  Snapshot *snapshots = ARENA_ZEROED(&mlir->work, Snapshot, count);
  for (uint32_t i = 0; i < count; i++)
    snapshots[i].whole = hash_of(mlir, &stages->at[i], NULL);
  // Only the first of a run of equal programs is cleaned up, and none that no pass changes.
  for (uint32_t i = 0; i < count; i++)
    if (i < size ? snapshots[i].whole == snapshots[count - size + i].whole
                 : snapshots[i].whole == snapshots[i - size].whole)
      stages->at[i].output = (Word){0};
  mlir_compile_further(mlir, MLIR_CLEANUP, stages->at, count);
  for (uint32_t i = 0; i < count; i++)
    snapshots[i].cleaned = i >= size && snapshots[i].whole == snapshots[i - size].whole
                               ? snapshots[i - size].cleaned
                               : hash_of(mlir, &stages->at[i], "\"arith.constant\"");
  return snapshots;
}

static PassEffect effect_between(Snapshot before, Snapshot after) {
  if (!before.whole || !after.whole)
    return EFFECT_UNSEEN;
  if (before.whole != after.whole && (!before.cleaned || !after.cleaned))
    return EFFECT_CHANGED;
  return survey_effect(before, after);
}

void mlir_count_passes(Mlir *mlir, const char *passes, const Job *jobs, uint32_t count) {
  if (!count || !jobs[0].trial->checker->stats)
    return;
  WordVec items = pipeline_split(&mlir->work, passes);
  uint32_t size = survey_size(&mlir->survey, jobs[0].trial, count, SURVEYED_PROGRAMS);
  Stages stages = size ? run_stages(mlir, &items, jobs, size) : (Stages){0};
  const Snapshot *snapshots = take_snapshots(mlir, &stages);
  for (uint32_t i = 0; i < count; i++)
    for (uint32_t pass = 0; pass < items.count; pass++)
      survey_count(
          &mlir->survey, jobs[i].trial, target_item_name(items.at[pass]),
          i < size ? effect_between(snapshots[pass * size + i], snapshots[(pass + 1) * size + i])
                   : EFFECT_UNSEEN);
}
