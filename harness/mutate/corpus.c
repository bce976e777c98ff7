#include "harness/mutate/corpus.h"

#include "src/ir/verify.h"

enum { MOST_STACKED = 12, TRIES = 8, ROOM_TO_GROW = 200 };

static bool is_usable(const Target *target, const Case *c, Arena *scratch) {
  Flaw flaw;
  Diag diag;
  return module_verify(c->module, scratch, &flaw) && target_accepts(target, c, &diag);
}

Case corpus_mutate(const Recipe *recipe, const Case *original, const Case *donor,
                   const char *passes, Rng *rng, Arena *arena, Arena *scratch) {
  Mutator mutator = {.recipe = recipe,
                     .scratch = scratch,
                     .donor = donor,
                     .most_ops = original->module->op_count + ROOM_TO_GROW};
  for (uint32_t tries = 0;; tries++) {
    Case c = case_copy(arena, original);
    c.passes = passes;
    c.target = recipe->target->class == &target_builtin ? NULL : recipe->target->class->name;
    // A case may hold many inputs, and a test takes only a few.
    while (c.inputs.count > recipe->input_count) {
      uint32_t dropped = rng_below(rng, c.inputs.count);
      c.inputs.at[dropped] = VEC_POP(&c.inputs);
    }
    if (tries == TRIES)
      return c;
    for (uint32_t left = 1 + rng_below(rng, MOST_STACKED); left; left--)
      mutate_case(&mutator, &c, rng);
    c.passes = passes;
    if (is_usable(recipe->target, &c, scratch) &&
        (mutant_ends(arena, &c) || !mutant_ends(arena, original)))
      return c;
  }
}

Case corpus_mutant(const void *corpus, Arena *arena, Arena *scratch, uint64_t seed) {
  const Corpus *own = corpus;
  Rng rng = rng_seeded(seed);
  const Case *original = &own->cases.at[rng_below(&rng, own->cases.count)];
  const Case *donor = &own->cases.at[rng_below(&rng, own->cases.count)];
  return corpus_mutate(own->recipe, original, donor, recipe_pipeline(own->recipe, arena, seed),
                       &rng, arena, scratch);
}
