#include "harness/check/stats.h"

const char *unjudged_name(Unjudged reason) {
  static const char *const others[] = {"out-of-fuel", "declined", "unsupported", "undecided",
                                       "over-limit",  "baseline", "unfinished"};
  return reason < UNJUDGED_OUT_OF_FUEL ? hazard_name((HazardIndex)reason)
                                       : others[reason - UNJUDGED_OUT_OF_FUEL];
}

const char *event_name(Event event) {
  static const char *const names[EVENT_COUNT] = {
#define X(id, name) name,
      EVENT_TABLE(X)
#undef X
  };
  return names[event];
}

uint64_t pass_changes(const PassCounts *counts) {
  const uint64_t *effects = counts->effects;
  return effects[EFFECT_CHANGED] + effects[EFFECT_CLEANUP] + effects[EFFECT_BEYOND_CLEANUP];
}

uint64_t pass_runs(const PassCounts *counts) {
  return counts->effects[EFFECT_UNSEEN] + counts->effects[EFFECT_NONE] + pass_changes(counts);
}

uint64_t stats_unjudged(const Stats *stats, Unjudged reason) {
  if (reason != UNJUDGED_UNFINISHED)
    return stats->unjudged[reason];
  uint64_t counted = stats->inputs_judged;
  for (Unjudged other = 0; other < UNJUDGED_COUNT; other++)
    counted += stats->unjudged[other];
  return stats->inputs - min_u64(counted, stats->inputs);
}

// Stats is nothing but 64-bit counts.
void stats_add(Stats *total, const Stats *part) {
  uint64_t *sums = (uint64_t *)total;
  const uint64_t *counts = (const uint64_t *)part;
  for (size_t i = 0; i < sizeof *total / sizeof *sums; i++)
    sums[i] += counts[i];
}
