// A campaign's cases as mutants of users' own programs.
#ifndef MUTATE_CORPUS_H
#define MUTATE_CORPUS_H

#include "harness/mutate/mutate.h"

typedef struct Corpus {
  const Recipe *recipe;
  VEC(Case) cases; // at least one
} Corpus;

// The mutant for a seed. `corpus` is a Corpus.
Case corpus_mutant(const void *corpus, Arena *arena, Arena *scratch, uint64_t seed);

#endif
