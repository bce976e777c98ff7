// The reducer. It works on the IR, and shows its judge only cases that verify, and that are defined
// if the first one was.
#ifndef REDUCE_REDUCE_H
#define REDUCE_REDUCE_H

#include "harness/gen/profile.h"
#include "src/ir/case.h"

#include <signal.h>

typedef struct ReduceLimits {
  double seconds;                    // 0 for no limit
  const volatile sig_atomic_t *stop; // may be NULL; when it is set, the best so far is the result
} ReduceLimits;

typedef struct Judge {
  void *context;
  // Says of each candidate whether it is still interesting. They all have the same pipeline.
  void (*judge)(void *context, const Case *candidates, uint32_t count, bool *interesting);
  uint32_t batch_size;    // how many candidates it likes at a time
  const Profile *profile; // what new ops may use, and what is undefined
  bool distrusts_oracle;  // the failure is in the oracle, so the reducer must not run it
  // Either may be NULL. One stays in the pipeline; the other speeds the judge up, so it goes last.
  const char *kept_pass, *quick_pass;
} Judge;

// Gives the smallest interesting case that it finds, in `arena`. `c` is taken to be interesting.
// `tries` counts the candidates that were judged, and may be NULL.
Case reduce_case(Arena *arena, const Case *c, const Judge *judge, const ReduceLimits *limits,
                 uint64_t *tries);

#endif
