// From a seed to a whole case: the pipeline, then a program that avoids its hazards.
#ifndef RECIPE_RECIPE_H
#define RECIPE_RECIPE_H

#include "harness/gen/gen.h"
#include "harness/targets/targets.h"

typedef struct Recipe {
  const Target *target;
  const char *passes; // exactly these; NULL to draw from the pool
  WordVec pool;
  Profile profile;
  uint32_t size, input_count;
  bool evens_cost; // long pipelines get smaller programs
} Recipe;

// `passes`, `pool` and `switched_off` may be NULL, and `size` 0, for the target's defaults.
bool recipe_init(Recipe *recipe, Target *target, const char *passes, const char *pool,
                 const char *switched_off, uint32_t size, Diag *diag);
// Seeds with the same quotient by the target's batch size get the same pipeline, unless it
// mixes pipelines.
const char *recipe_pipeline(const Recipe *recipe, Arena *arena, uint64_t seed);
// What a program for this pipeline, which may be NULL, may hold.
Profile recipe_profile(const Recipe *recipe, Arena *arena, const char *passes);
Case recipe_case(const Recipe *recipe, Arena *arena, Arena *scratch, uint64_t seed);
// Gives inputs to a case that has none, which suit the target and the case's pipeline.
void gen_inputs_for_bare_case(Case *c, const Target *target, uint64_t seed);

// The other items of a pool that has the item `default`; NULL if it lacks that.
const char *recipe_beside_default(Arena *arena, const char *pool);

#endif
