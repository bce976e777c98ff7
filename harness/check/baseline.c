#include "harness/check/baseline.h"

static const char *without_new_passes(Target *target, Arena *arena, const char *passes) {
  Diag diag;
  const char *whole = target_pipeline(target, arena, passes, &diag);
  if (whole)
    return whole;
  WordVec items = pipeline_split(arena, passes), kept = {0};
  for (uint32_t i = 0; i < items.count; i++)
    if (target_pipeline(target, arena, pipeline_join(arena, &items.at[i], 1), &diag))
      VEC_PUSH(arena, &kept, items.at[i]);
  return pipeline_join(arena, kept.at, kept.count);
}

static const char *without_own_passes(const Baseline *baseline, Arena *arena, const char *passes) {
  WordVec items = pipeline_split(arena, passes), kept = {0};
  for (uint32_t i = 0; i < items.count; i++) {
    Word name = target_item_name(items.at[i]);
    bool is_own = false;
    for (uint32_t k = 0; k < baseline->left_out.count; k++)
      is_own |= word_is(baseline->left_out.at[k], arena_string(arena, name.chars, name.length));
    if (!is_own)
      VEC_PUSH(arena, &kept, items.at[i]);
  }
  return pipeline_join(arena, kept.at, kept.count);
}

// Asking the tool which passes it has costs a launch.
static const char *pipeline_for(Baseline *baseline, const char *passes) {
  Arena *arena = &baseline->target.arena;
  passes = passes ? passes : "";
  uint64_t key = hash_bytes(passes, strlen(passes));
  if (!map_get(&baseline->pipelines, key)) {
    const char *known =
        without_new_passes(&baseline->target, arena, without_own_passes(baseline, arena, passes));
    *map_slot(arena, &baseline->pipelines, key) = (uintptr_t)known;
  }
  return (const char *)(uintptr_t)map_get(&baseline->pipelines, key);
}

static bool is_the_compilers(const Trial *trial) {
  return trial_failed(trial) && !trial->failure.ours &&
         strcmp(trial->failure.culprit, CULPRIT_EXPECTATION) != 0;
}

// The cases are copies that share one pipeline.
static void test(Baseline *baseline, const Checker *tested, Trial *trials, uint32_t count) {
  Checker *checker = &baseline->checker;
  checker->target = &baseline->target;
  checker->watch = tested->watch;
  checker->settings = (CheckSettings){.rewrite_limit = REWRITES_UNLIMITED,
                                      .hang_seconds = tested->settings.hang_seconds,
                                      .source_fuel = tested->settings.source_fuel};
  for (uint32_t i = 0; i < count; i++)
    trials[i].c->passes = pipeline_for(baseline, trials[i].c->passes);
  check_batch(checker, trials, count);
}

bool baseline_fails(Baseline *baseline, const Checker *checker, const Case *c) {
  Case copy = *c;
  Trial trial = {.c = &copy};
  test(baseline, checker, &trial, 1);
  return is_the_compilers(&trial);
}

void baseline_excuse(Checker *checker, Trial *trials, uint32_t count) {
  Trial *again = ARENA_ARRAY(&checker->arena, Trial, count);
  uint32_t failing = 0;
  for (uint32_t i = 0; i < count; i++)
    if (is_the_compilers(&trials[i]))
      again[failing++].c = arena_copy(&checker->arena, trials[i].c, sizeof(Case));
  if (!failing)
    return;
  test(checker->baseline, checker, again, failing);
  for (Trial *trial = trials; trial < trials + count; trial++) {
    if (!is_the_compilers(trial) || !is_the_compilers(again++))
      continue;
    trial->failure.kind = FAILURE_NONE;
    trial->evidence = (Evidence){0};
    trial_count_event(trial, EVENT_FAILS_ON_BASELINE);
    // An old bug may hide a new one, so a campaign of mostly such programs has shown nothing.
    if (checker->settings.mode == CHECK_SAMPLED)
      trial_skip(trial, NO_INPUT, UNJUDGED_BASELINE);
  }
}

void baseline_destroy(Baseline *baseline) {
  arena_destroy(&baseline->checker.arena);
  arena_destroy(&baseline->checker.scratch);
}
