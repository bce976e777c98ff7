// The rows of campaigns and their counts. The caller holds the transaction.
#ifndef STORE_CAMPAIGNS_H
#define STORE_CAMPAIGNS_H

#include "harness/check/verdict.h"
#include "harness/store/store.h"

// Only `engine` and `target` are required.
typedef struct CampaignRow {
  const char *engine; // "fuzz", "gate", "libfuzzer", "afl", "prove"
  const Target *target;
  int argc; // the command line, which is kept for people to read
  char *const *argv;
  const char *seed, *shard;
  uint32_t jobs;
  int64_t id; // 0 until the row is added
} CampaignRow;

// Adds the row unless it has an id already.
void store_add_campaign(Store *store, CampaignRow *campaign);

// What only the process that ran a campaign knows of it.
typedef struct CampaignResult {
  double cpu_seconds_to_first_finding; // negative if there was none
  uint64_t programs_to_first_finding;
  double seconds_on_failures; // of all workers: in triage, and lost to hangs and crashes
  uint64_t programs_skipped;  // because their pipeline had a pass that often hangs or crashes
  uint64_t peak_worker_bytes;
  bool interrupted;
  Verdict evidence; // whether it tested enough to pass, were it not for its findings
} CampaignResult;

typedef struct Progress {
  double seconds, cpu_seconds;
  uint64_t worker_bytes; // the resident memory of the largest worker
  const char *ending;    // why it ended; NULL while it runs
} Progress;

// Replaces the campaign's counts, and adds a sample of its progress.
void store_save_counts(Store *store, const CampaignRow *campaign, const Stats *stats,
                       const Progress *progress);

#endif
