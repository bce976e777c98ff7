// A campaign's cases as mutants of users' files in a target's own language, which the target makes.
#ifndef MUTATE_OWN_TEXT_H
#define MUTATE_OWN_TEXT_H

#include "harness/mutate/corpus.h"

// The seeds that go through one pipeline, and so can share a batch.
typedef struct SeedGroup {
  const char *passes; // NULL for the campaign's own, or one from its pool
  VEC(Case) seeds;
} SeedGroup;

typedef struct MutantBatch {
  uint64_t number;
  Case *cases; // NULL until one is made
} MutantBatch;

typedef struct TextCorpus {
  Target *target;
  const Corpus *programs; // the seeds that are in our IR; it may have none
  VEC(SeedGroup) groups;
  uint32_t seed_count; // in all groups
  MutantBatch *latest;
} TextCorpus;

void text_corpus_add(TextCorpus *corpus, const char *passes, const Case *seed);
// The mutant for a seed. `corpus` is a TextCorpus.
Case text_corpus_mutant(const void *corpus, Arena *arena, Arena *scratch, uint64_t seed);

#endif
