// Tests a stored finding on today's build.
#ifndef CAMPAIGN_REPLAY_H
#define CAMPAIGN_REPLAY_H

#include "harness/campaign/record.h"

typedef struct Replay {
  Verdict verdict; // clean if it is fixed
  bool fails;
  uint32_t runs;   // of the case that was tried first
  bool is_fatal;   // to the process that tests it, so it cannot be reduced
  bool only_other; // the smallest case passes, and its original or a variant does not
  Case c;          // the one that fails
  Failure failure; // blamed
} Replay;

// Runs the finding's smallest case, and if that passes its others. It records that the finding
// fails, or, if the case was judged and passed often enough, that it is fixed. The checker's
// `stats` may be NULL, and get the first run. `finding` has the columns of FINDING_DETAILS. False
// if it cannot be run or recorded.
bool replay_finding(Store *store, Checker *checker, Arena *arena, const json_t *finding,
                    Replay *replay, Diag *diag);
// Files what a replay found as blamed. `r` is then ready to reduce it.
bool replay_file_blamed(Filer *filer, Checker *checker, Arena *arena, const json_t *finding,
                        const Replay *replay, Recorder *r);
// Files and reduces what a replay found, and returns the id that the finding then has, or 0.
int64_t replay_reduce(Filer *filer, Checker *checker, Arena *arena, const json_t *finding,
                      const Replay *replay, double seconds);

#endif
