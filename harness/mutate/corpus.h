// A campaign's cases as mutants of users' own programs.
#ifndef MUTATE_CORPUS_H
#define MUTATE_CORPUS_H

#include "harness/mutate/mutate.h"

typedef struct Corpus {
  const Recipe *recipe;
  VEC(Case) cases; // at least one
} Corpus;

// A mutant for these passes that the target accepts, or else a copy of the original.
Case corpus_mutate(const Recipe *recipe, const Case *original, const Case *donor,
                   const char *passes, Rng *rng, Arena *arena, Arena *scratch);
// The mutant for a seed. `corpus` is a Corpus.
Case corpus_mutant(const void *corpus, Arena *arena, Arena *scratch, uint64_t seed);

#endif
