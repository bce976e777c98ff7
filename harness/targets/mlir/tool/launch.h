// One run of the tool on many programs. Its input is cut into chunks, which it takes one by one, so
// a crash or an error loses at most one chunk. Each chunk can name its own pipeline.
#ifndef MLIR_LAUNCH_H
#define MLIR_LAUNCH_H

#include "harness/targets/mlir/mlir.h"

typedef enum Progress {
  PROGRESS_NONE,     // the tool did not come to it
  PROGRESS_DONE,     // the job has its output
  PROGRESS_FAILED,   // in a chunk of its own, or on a ladder
  PROGRESS_TOGETHER, // its chunk failed, and holds others too
} Progress;

typedef struct JobEnd {
  Progress progress;
  ProcessStatus status; // if it failed
  Word errors; // from the start of its passes; `chars` is NULL if they cannot be told from others'
  uint32_t mark; // which of the run's markers was its own, from 1; 0 if that is not known
} JobEnd;

typedef struct Launched {
  ProcessResult result;
  JobEnd *ends; // for each job
} Launched;

// Where a failure would lose a whole chunk, it holds at most `most_together` jobs. A user's file
// that is not batchable must be the only job, and goes to the tool as it is.
Launched mlir_launch(const Mlir *mlir, Arena *arena, Job **jobs, uint32_t count, OptFlags flags,
                     uint32_t most_together, double seconds);

// In cover.c. Gives each trial the new code that it has entered in this run, and its time.
void mlir_credit_new_code(const Mlir *mlir, const Launched *launched, Job **jobs, uint32_t count);

static inline bool mlir_goes_alone(const Job *job) {
  return job->import && !job->import->is_batchable;
}

#endif
