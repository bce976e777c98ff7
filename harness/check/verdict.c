#include "harness/check/verdict.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

Verdict verdict_undecided(const char *format, ...) {
  Verdict verdict = {.status = EXIT_UNDECIDED};
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(verdict.reason, sizeof verdict.reason, format, arguments);
  va_end(arguments);
  return verdict;
}

Verdict verdict_join(Verdict first, Verdict second) {
  static const int gravity[] = {
      [EXIT_CLEAN] = 0, [EXIT_UNDECIDED] = 1, [EXIT_FINDING] = 2, [EXIT_USAGE] = 3};
  return gravity[second.status] > gravity[first.status] ? second : first;
}

Verdict verdict_with_findings(Verdict evidence, uint64_t findings) {
  return verdict_join(evidence, (Verdict){.status = findings ? EXIT_FINDING : EXIT_CLEAN});
}

// Ends the reason with the counts of the inputs that were not judged.
static Verdict with_reasons(Verdict verdict, const Stats *stats) {
  const char *separator = "; not judged:";
  for (Unjudged reason = 0; reason < UNJUDGED_COUNT; reason++) {
    size_t length = strlen(verdict.reason);
    if (!stats_unjudged(stats, reason))
      continue;
    snprintf(verdict.reason + length, sizeof verdict.reason - length, "%s %s %" PRIu64, separator,
             unjudged_name(reason), stats_unjudged(stats, reason));
    separator = ",";
  }
  return verdict;
}

Verdict verdict_of_case(const Stats *stats) {
  if (!stats->programs)
    return verdict_undecided("no program was tested");
  return stats->inputs_judged ? (Verdict){0}
                              : with_reasons(verdict_undecided("no input could be judged"), stats);
}

Verdict verdict_of_share(uint64_t judged, uint64_t all, const char *noun) {
  if (2 * judged >= all)
    return (Verdict){0};
  return verdict_undecided("%s%" PRIu64 " of %" PRIu64 " %s%s could be judged, and half are needed",
                           judged ? "only " : "", judged, all, noun, all == 1 ? "" : "s");
}

static Verdict of_inputs(const Stats *stats) {
  Verdict verdict = verdict_of_share(stats->inputs_judged, stats->inputs, "input");
  return stats->inputs_judged && verdict.status == EXIT_UNDECIDED ? with_reasons(verdict, stats)
                                                                  : verdict_of_case(stats);
}

Verdict verdict_of_cases(const Stats *stats) {
  if (!stats->inputs_judged || stats->programs_judged == stats->programs)
    return of_inputs(stats);
  return with_reasons(verdict_undecided("in %" PRIu64 " of %" PRIu64
                                        " cases, no input could be judged",
                                        stats->programs - stats->programs_judged, stats->programs),
                      stats);
}

Verdict verdict_of_compiling(const Stats *stats) {
  return stats->programs && !stats->programs_given_up
             ? (Verdict){0}
             : with_reasons(verdict_undecided("the case did not get through the compiler"), stats);
}

static bool pipeline_has(const char *passes, const char *name) {
  Arena arena = {0};
  WordVec items = pipeline_split(&arena, passes);
  bool found = false;
  for (uint32_t i = 0; i < items.count; i++)
    found |= word_is(target_item_name(items.at[i]), name);
  arena_destroy(&arena);
  return found;
}

bool campaign_includes(const Target *target, uint32_t index) {
  const char *passes = target->named_passes ? target->named_passes : target->default_pool;
  return !passes || pipeline_has(passes, target->registry.passes[index]->name);
}

// In --passes or --pool, or else by loading it.
static bool is_named_by_user(const Target *target, uint32_t index) {
  const Pass *pass = target->registry.passes[index];
  bool loads_passes = target->options.plugin_count || target->options.filter_count;
  return pass->role == ROLE_PASS &&
         (target->named_passes ? campaign_includes(target, index) : loads_passes && pass->data);
}

static Verdict of_named_passes(const Stats *stats, const Target *target) {
  const char *first = NULL;
  enum { FAIR_RUNS = 100 };
  uint32_t count = 0;
  uint64_t runs = 0;
  for (uint32_t i = 0; i < target->registry.count; i++) {
    const PassCounts *counts = &stats->passes[i];
    if (!is_named_by_user(target, i))
      continue;
    bool cannot_be_seen = counts->effects[EFFECT_UNSEEN] && !counts->effects[EFFECT_NONE];
    if (pass_changes(counts) || cannot_be_seen)
      return (Verdict){0};
    runs += pass_runs(counts);
    first = count++ ? first : target->registry.passes[i]->name;
  }
  // A short campaign seldom draws the passes that were only loaded.
  if (!target->named_passes && runs < FAIR_RUNS)
    return (Verdict){0};
  if (count == 1)
    return verdict_undecided("the pass %s changed no program, so it was not tested", first);
  return count ? verdict_undecided("none of the %u passes that were named changed any program, so "
                                   "they were not tested",
                                   count)
               : (Verdict){0};
}

Verdict verdict_of_campaign(const Stats *stats, const Target *target) {
  return verdict_join(of_inputs(stats), of_named_passes(stats, target));
}
