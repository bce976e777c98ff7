// Steers a campaign toward code of the compiler that it has not reached. It keeps the programs that
// reach new code, mutates them, and prefers the passes and generator features that pay.
#ifndef GUIDE_GUIDE_H
#define GUIDE_GUIDE_H

#include "harness/check/check.h"
#include "harness/recipe/recipe.h"
#include "harness/store/store.h"

// A program that an earlier campaign has kept.
typedef struct Heirloom {
  int64_t hash;
  const char *text;
} Heirloom;

typedef struct Guide {
  const Recipe *recipe;
  Target *target;
  const char *scope;       // campaigns of one scope share what they learn
  struct Lore *lore;       // shared with the workers
  VEC(Heirloom) heirlooms; // the latest first
  Arena arena;
} Guide;

// Starts from what the database holds for the scope. Close it even if this fails.
bool guide_open(Guide *guide, const Recipe *recipe, Target *target, const char *scope, Store *store,
                Diag *diag);
void guide_close(Guide *guide);

// Whether a program is worth keeping. One that fails is not, since more like it would only hit the
// same bug. Nor is one that the compiler declines, or that is undefined: its like could not be
// judged.
static inline bool trial_pays(const Trial *trial) {
  return trial->new_code && !trial_failed(trial) && !trial->is_given_up && trial->has_defined_input;
}

// The functions of a CaseSource, whose context is a Guide.
Case guide_make(const void *context, Arena *arena, Arena *scratch, uint64_t seed);
void guide_learn(const void *context, uint64_t seed, const Trial *trial);
void guide_save(const void *context, Store *store, int64_t campaign);

#endif
