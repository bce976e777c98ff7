// The structure-aware mutator, for libFuzzer, AFL++ and `fuzz --corpus`.
#ifndef MUTATE_MUTATE_H
#define MUTATE_MUTATE_H

#include "harness/recipe/recipe.h"

enum { MUTANT_FUEL = 20000 };

typedef struct Mutator {
  const Recipe *recipe;
  Arena *scratch;
  const Case *donor;      // another case to splice from, or NULL
  uint32_t fresh_percent; // how often mutate_text gives a generated case instead
  uint32_t most_ops;      // a program of this size only shrinks
} Mutator;

// A case that names no target will do for any.
static inline bool case_may_be_for(const Case *c, const Target *target) {
  return !c->target || strcmp(c->target, target->class->name) == 0;
}

// Makes one change to a verified case. Each change is valid by construction, but may make the
// program run for ever. Returns the name of the change.
const char *mutate_case(const Mutator *mutator, Case *c, Rng *rng);

// Whether each input ends within MUTANT_FUEL.
bool mutant_ends(Arena *arena, const Case *c);

// Mutates a case as text, with `donor` (which may be empty) to splice from. A text that is no case
// gives a generated one. The result lies in `arena`. It is empty if no mutant of at most
// `most_bytes` was found that ends within MUTANT_FUEL.
Text mutate_text(const Mutator *mutator, Arena *arena, Word text, Word donor, size_t most_bytes,
                 uint64_t seed);

#endif
