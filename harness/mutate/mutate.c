#include "harness/mutate/mutation.h"

#include "oracle/oracle.h"

// The weights favour small changes that keep most of what made the case worth keeping.
static const struct {
  const char *name;
  bool (*apply)(Mutation *mu);
  uint32_t weight;
  bool grows;
} mutations[] = {
    {"insert", mutation_insert, 16, true},
    {"delete", mutation_delete, 10, false},
    {"duplicate", mutation_duplicate, 8, true},
    {"move", mutation_move, 6, false},
    {"swap-operands", mutation_swap_operands, 5, false},
    {"rewire", mutation_rewire, 10, false},
    {"change-op", mutation_change_op, 8, false},
    {"widen", mutation_widen, 6, true},
    {"observe", mutation_observe, 3, true},
    {"wrap", mutation_wrap, 7, true},
    {"splice", mutation_splice, 12, true},
    {"constant", mutation_constant, 12, false},
    {"input", mutation_input, 6, false},
    {"pipeline", mutation_pipeline, 14, false},
    // Only for a wide profile.
    {"flag", mutation_flag, 8, false},
    {"expand", mutation_expand, 4, true},
    {"element-type", mutation_elem, 6, false},
    {"hide-size", mutation_hide_size, 5, true},
};
enum { WIDE_MUTATION_COUNT = 4 };

const char *mutate_case(const Mutator *mutator, Case *c, Rng *rng) {
  ArenaMark mark = arena_mark(mutator->scratch);
  Profile profile = recipe_profile(mutator->recipe, mutator->scratch, c->passes);
  Mutation mu = {mutator, &profile, c, c->module, rng, mutator->scratch};
  for (uint32_t i = 0; i < c->inputs.count; i++)
    c->inputs.at[i].expected = NULL;
  uint32_t total = 0;
  size_t count = COUNT_OF(mutations) - (profile_is_wide(&profile) ? 0 : WIDE_MUTATION_COUNT);
  for (size_t i = 0; i < count; i++)
    total += mutations[i].weight;
  // This ends, since a change of input is always possible.
  for (;;) {
    size_t i = 0;
    for (uint32_t ticket = rng_below(rng, total); ticket >= mutations[i].weight; i++)
      ticket -= mutations[i].weight;
    if ((!mutations[i].grows || c->module->op_count < mutator->most_ops) &&
        mutations[i].apply(&mu)) {
      arena_release(mutator->scratch, mark);
      return mutations[i].name;
    }
  }
}

enum { MOST_STACKED = 4, TEXT_TRIES = 4 };

static bool parse_bytes(const Mutator *mutator, Arena *arena, Word text, Case *c) {
  Source source = {"input", arena_string(arena, text.chars, text.length), text.length};
  const Target *target = mutator->recipe->target;
  Diag diag;
  return text.length && case_parse(arena, mutator->scratch, &source, c, &diag) && !c->source &&
         case_may_be_for(c, target) && target_accepts(target, c, &diag);
}

// An endless loop fills the engines' counters, so they would keep such mutants and breed from them.
bool mutant_ends(Arena *arena, const Case *c) {
  Oracle *oracle = oracle_new(arena, c->module);
  Outcome outcome = {0};
  for (uint32_t i = 0; i < c->inputs.count && outcome_finished(&outcome); i++)
    oracle_run(oracle, &c->inputs.at[i], &(OracleOptions){.fuel = MUTANT_FUEL}, &outcome);
  return outcome_finished(&outcome);
}

// Tells whether the mutant ends.
static bool mutate_parsed(const Mutator *mutator, Arena *arena, Word donor, Case *c, Rng *rng) {
  Mutator with_donor = *mutator;
  Case other;
  with_donor.donor = parse_bytes(mutator, arena, donor, &other) ? &other : NULL;
  for (uint32_t left = 1 + rng_below(rng, MOST_STACKED); left; left--)
    mutate_case(&with_donor, c, rng);
  if (!c->inputs.count)
    gen_inputs(c, rng, &mutator->recipe->profile, mutator->recipe->input_count);
  if (mutator->recipe->passes || !c->passes)
    c->passes = recipe_pipeline(mutator->recipe, arena, rng_next(rng));
  return mutant_ends(arena, c);
}

Text mutate_text(const Mutator *mutator, Arena *arena, Word text, Word donor, size_t most_bytes,
                 uint64_t seed) {
  Rng rng = rng_seeded(seed);
  Mutator trying = *mutator;
  for (uint32_t tries = 0; tries < TEXT_TRIES; tries++) {
    Case c;
    if (rng_percent(&rng, mutator->fresh_percent) || !parse_bytes(mutator, arena, text, &c))
      c = recipe_case(mutator->recipe, arena, mutator->scratch, rng_next(&rng));
    else if (!mutate_parsed(&trying, arena, donor, &c, &rng))
      continue;
    Text mutant = {.arena = arena};
    case_print(&mutant, &c);
    if (mutant.length <= most_bytes)
      return mutant;
    trying.most_ops = 0;
  }
  return (Text){.arena = arena};
}
