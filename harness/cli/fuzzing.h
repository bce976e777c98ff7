// What the commands that run a campaign share.
#ifndef CLI_FUZZING_H
#define CLI_FUZZING_H

#include "harness/campaign/campaign.h"
#include "harness/cli/baseline.h"
#include "harness/cli/guidance.h"
#include "harness/cli/proving.h"
#include "harness/cli/user_model.h"
#include "harness/mutate/own_text.h"

extern const Option option_count, option_shard, option_corpus, option_stop_after;
#define FUZZING_OPTIONS                                                                            \
  &option_time, &option_count, &option_seed, &option_jobs, &option_shard, RECIPE_OPTIONS,          \
      &option_corpus, &option_model, &option_coverage, TARGET_OPTIONS, &option_baseline,           \
      PROVING_OPTIONS, &option_db, &option_json

typedef struct Fuzzing {
  Plan plan;
  Recipe recipe;
  Corpus corpus;
  TextCorpus texts;
  const char *scope; // of its guide; NULL for a blind campaign
  CampaignRow row;
  Store store;
  CampaignResult result;
  // That of --prove, which only the campaign uses: stored cases hold their counterexamples.
  Validator *validate;
} Fuzzing;

// Reads FUZZING_OPTIONS, and opens the target and, last of all, the database.
bool fuzzing_open(Fuzzing *f, Args *args, const char *engine, Diag *diag);
// Runs the campaign and returns its summary, or NULL.
json_t *fuzzing_run(Fuzzing *f, Diag *diag);
// Prints a campaign's summary, releases it, and returns the exit status.
int fuzzing_print_summary(Args *args, json_t *summary, const Verdict *evidence,
                          const char *database, Diag *diag);
uint64_t fuzzing_fresh_seed(void);

#endif
