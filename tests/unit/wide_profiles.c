#include "tests/unit/wide_profiles.h"

#include "harness/gen/inputs/inputs.h"
#include "tests/unit/fixture.h"

Profile wide_strict_profile(void) {
  Profile profile = {.avoided = HAZARD_DIV_BY_ZERO | HAZARD_DIV_OVERFLOW | HAZARD_CLAMPED_OFFSET |
                                HAZARD_OVERLAPPING_WRITE | HAZARD_COPYING_RESHAPE |
                                HAZARD_BAD_STEP | HAZARD_LOOP_OVERFLOW | HAZARD_TRAP |
                                HAZARD_LIBRARY_MATH | HAZARD_LEAK,
                     .poisoned = HAZARD_OVERSIZE_SHIFT | HAZARD_SATURATED_CONVERT,
                     .liberties = LIBERTY_LIBRARY};
  profile_widen(&profile);
  profile.wide.features[FEATURE_NETWORKS] = false; // they would take the place of most programs
  return profile;
}

Profile wide_array_profile(void) {
  Profile profile = wide_strict_profile();
  profile.avoided |= HAZARDS_OF_FLOATS | HAZARD_INT_OVERFLOW | profile.poisoned;
  profile.poisoned = 0;
  profile.liberties = LIBERTIES_OF_ARRAYS;
  profile.favours_arrays = true;
  return profile;
}

static bool refuses_some(OpKind kind, TypeKind on, Elem elem) {
  return (kind != OP_CONST || on != TYPE_SCALAR) && hash_add(hash_add(kind, on), elem) % 5 == 0;
}

Profile wide_random_profile(uint64_t seed) {
  Rng rng = rng_seeded(~seed);
  uint32_t percent = rng_below(&rng, 50);
  Profile profile = {.refuses = rng_percent(&rng, 30) ? refuses_some : NULL};
  for (OpKind kind = OP_CONST + 1; kind < OP_KIND_COUNT; kind++) {
    profile.op_off[kind] = !kind_has(kind, TRAIT_TERMINATOR) && rng_percent(&rng, percent);
    profile.wide.ops[kind] = !rng_percent(&rng, percent);
  }
  for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
    profile.feature_off[feature] = rng_percent(&rng, percent);
    profile.wide.features[feature] = !rng_percent(&rng, percent);
  }
  for (Elem elem = ELEM_BOOL; elem < ELEM_END; elem++) {
    profile.elems_off |= (ElemSet)rng_percent(&rng, percent) << elem;
    profile.wide.elems |= (ElemSet)!rng_percent(&rng, percent) << elem;
  }
  profile.elems_off &= ~ELEM_SET(rng_between(&rng, ELEM_BOOL, ELEM_BASIC_END - 1));
  profile.wide.flags = (Flags)rng_next(&rng);
  profile.avoided = rng_percent(&rng, 70) ? rng_next(&rng) & HAZARDS_ALL : 0;
  profile.liberties = profile.avoided & HAZARDS_OF_FLOATS ? LIBERTIES_OF_ARRAYS : LIBERTY_LIBRARY;
  return profile;
}

Case wide_case(Arena *arena, const Profile *profile, uint64_t seed, uint32_t size) {
  Case c = gen_case(arena, &test_scratch, seed, &(GenOptions){profile, size, DEFAULT_INPUT_COUNT});
  fixture_assert_valid(c.module);
  return c;
}

bool wide_run(const Case *c, uint32_t input, const Profile *profile, Outcome *outcome) {
  OracleOptions options = inputs_trial_options(profile);
  oracle_run(oracle_new(c->module->arena, c->module), &c->inputs.at[input], &options, outcome);
  return inputs_outcome_is_judged(outcome, &options);
}

uint32_t count_ops(const Module *m, OpKind kind) {
  uint32_t count = 0;
  for (OpId op = 1; op < ir_op_limit(m); op++)
    count += !op_is_erased(m, op) && ir_op(m, op)->kind == kind;
  return count;
}
