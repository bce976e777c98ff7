#include "harness/mutate/own_text.h"

static bool is_same_pipeline(const char *first, const char *second) {
  return first && second ? strcmp(first, second) == 0 : first == second;
}

void text_corpus_add(TextCorpus *corpus, const char *passes, const Case *seed) {
  Arena *arena = &corpus->target->arena;
  uint32_t index = 0;
  while (index < corpus->groups.count && !is_same_pipeline(corpus->groups.at[index].passes, passes))
    index++;
  if (index == corpus->groups.count)
    VEC_PUSH(arena, &corpus->groups, (SeedGroup){.passes = passes});
  VEC_PUSH(arena, &corpus->groups.at[index].seeds, *seed);
  corpus->seed_count++;
  if (!corpus->latest)
    corpus->latest = ARENA_ZEROED(arena, MutantBatch, 1);
}

// Each seed has the same chance. NULL stands for those in our IR.
static const SeedGroup *draw_group(const TextCorpus *corpus, Rng *rng) {
  uint32_t left = rng_below(rng, corpus->seed_count + corpus->programs->cases.count);
  for (const SeedGroup *group = corpus->groups.at; group != VEC_END(&corpus->groups); group++) {
    if (left < group->seeds.count)
      return group;
    left -= group->seeds.count;
  }
  return NULL;
}

Case text_corpus_mutant(const void *corpus, Arena *arena, Arena *scratch, uint64_t seed) {
  const TextCorpus *own = corpus;
  Target *target = own->target;
  MutantBatch *batch = own->latest;
  uint32_t size = target->batch_size;
  Rng rng = rng_seeded(seed / size);
  const SeedGroup *group = draw_group(own, &rng);
  if (!group)
    return corpus_mutant(own->programs, arena, scratch, seed);
  if (!batch->cases || batch->number != seed / size) {
    batch->number = seed / size;
    if (!batch->cases)
      batch->cases = ARENA_ARRAY(&target->arena, Case, size);
    for (uint32_t i = 0; i < size; i++)
      batch->cases[i] = group->seeds.at[rng_below(&rng, group->seeds.count)];
    target->class->language->mutate(target, &rng, batch->cases, size);
  }
  Case mutant = batch->cases[seed % size];
  mutant.passes =
      group->passes ? group->passes : recipe_pipeline(own->programs->recipe, arena, seed);
  return mutant;
}
