// Takes a failing case through blame and reduction, and files it at each step.
#ifndef CAMPAIGN_RECORD_H
#define CAMPAIGN_RECORD_H

#include "harness/store/findings.h"
#include "harness/triage/triage.h"

// For engines that find failures outside a campaign. It commits the case, blames it, reduces it
// unless it is known, and folds it. The first call adds the campaign's row, so keep `campaign` for
// the next: `CampaignRow campaign = {.engine = "libfuzzer", .target = checker->target}`.
// The database is open only during the call. Returns the finding's id, or 0 for an error.
int64_t record_failure(const char *database, CampaignRow *campaign, Checker *checker, const Case *c,
                       const Failure *failure, Diag *diag);
// The same in an open database, whose closing gives the error.
int64_t record_failure_in(Store *store, CampaignRow *campaign, Checker *checker, const Case *c,
                          const Failure *failure);

// The steps of the above, for those who choose among them.
typedef struct Recorder {
  Checker *checker;
  const Case *c; // NULL if there is no case, which rules out blame and reduction
  Arena *arena;
  Filed (*file)(void *context, const Hit *hit);
  void *context;
  Hit hit;
} Recorder;

void recorder_start(Recorder *r, const Failure *failure);
// Commits the case as it was seen.
Filed recorder_file_raw(Recorder *r);
void recorder_blame(Recorder *r);
Filed recorder_file_blamed(Recorder *r);
Filed recorder_reduce_and_file(Recorder *r, const ReduceLimits *limits);

// A Recorder's `file` for a process that has the database open.
typedef struct Filer {
  Store *store;
  CampaignRow *campaign;
} Filer;
Filed filer_commit(void *filer, const Hit *hit);

// The culprit of a crash in blame or reduction.
#define CULPRIT_TRIAGE "triage"
// How long one reduction may take where nothing else limits it.
#define REDUCE_SECONDS 300.0

#endif
