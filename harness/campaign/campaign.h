// A campaign: forked workers test and triage cases, and a supervisor alone writes the database.
#ifndef CAMPAIGN_CAMPAIGN_H
#define CAMPAIGN_CAMPAIGN_H

#include "harness/check/check.h"
#include "harness/store/campaigns.h"

enum { MAX_JOBS = 1024 };

// Where cases come from. One seed always gives the same case, and seeds with the same quotient by
// the target's batch size give the same pipeline.
typedef struct CaseSource {
  Case (*make)(const void *context, Arena *arena, Arena *scratch, uint64_t seed);
  const void *context;
  // For a source that learns, and else NULL: a worker shows it each test, and the supervisor lets
  // it write to the database at each checkpoint.
  void (*learn)(const void *context, uint64_t seed, const Trial *trial);
  void (*save)(const void *context, Store *store, int64_t campaign);
} CaseSource;

typedef struct Plan {
  Checker *checker;
  CaseSource source;
  uint64_t seed;
  uint32_t shard, shard_count; // shard < shard_count
  uint32_t jobs;
  // The campaign ends at the first of these that it reaches; 0 is no limit.
  double seconds;
  uint64_t count, stop_after;
  // How long triage that is under way may go on after `seconds`.
  double grace_seconds;
} Plan;

// Adds the campaign's row, runs it, and reports progress and findings on standard error.
bool campaign_run(const Plan *plan, Store *store, CampaignRow *row, CampaignResult *result,
                  Diag *diag);

#endif
