// Inputs for programs that came from elsewhere: sizes that fit, and numbers that can be judged.
#include "tests/unit/fixture.h"
#include "tests/unit/wide_profiles.h"

#include <math.h>

enum { COUNT = 16 };

static uint32_t judged_inputs(Case *c, const Profile *profile, uint64_t seed) {
  Rng rng = rng_seeded(seed);
  c->inputs.count = 0;
  gen_inputs(c, &rng, profile, COUNT);
  assert_int_equal(c->inputs.count, COUNT);
  uint32_t judged = 0;
  for (uint32_t i = 0; i < COUNT; i++) {
    Outcome outcome;
    judged += wide_run(c, i, profile, &outcome);
  }
  return judged;
}

static Case all_judged(const char *program) {
  Profile profile = wide_strict_profile();
  Case c = fixture_case(program);
  for (uint64_t seed = 0; seed < 10; seed++)
    assert_int_equal(judged_inputs(&c, &profile, seed), COUNT);
  return fixture_case(case_string(&test_arena, &c));
}

static uint32_t size_of(const Case *c, uint32_t input, uint32_t argument, uint32_t axis) {
  return c->inputs.at[input].arguments[argument]->shape.dims[axis];
}

static void sizes_agree_where_they_must_and_else_differ(void **state) {
  (void)state;
  Case c = all_judged("func @main(%a: tensor<?x?xi32>, %b: tensor<?x?xi32>, %c: tensor<?xi32>, "
                      "%d: tensor<?xi32>) {\n"
                      "  %p = matmul %a, %b\n"
                      "  %q = add %p, %c\n"
                      "  %e = cast %d : tensor<37xi32>\n"
                      "  return %q, %e\n}\n");
  uint32_t distinct = 0, sizes = 0;
  for (uint32_t i = 0; i < COUNT; i++) {
    assert_int_equal(size_of(&c, i, 1, 1), size_of(&c, i, 2, 0));
    distinct += size_of(&c, i, 0, 0) != size_of(&c, i, 0, 1) &&
                size_of(&c, i, 0, 0) != size_of(&c, i, 1, 1);
    sizes |= 1U << size_of(&c, i, 0, 0);
  }
  assert_in_range(distinct, COUNT * 3 / 4, COUNT);
  assert_in_range(__builtin_popcount(sizes), 3, COUNT);
}

static void a_scalar_that_is_a_size_agrees_too(void **state) {
  (void)state;
  all_judged("func @main(%a: buffer<?xf32>, %n: index, %m: i32) {\n"
             "  %size = dim %a axis=0 : index\n"
             "  %same = eq %size, %n\n"
             "  assume %same hazard=shape-mismatch\n"
             "  %k = convert %m : index\n"
             "  %zero = const 0.0 : f32\n"
             "  %b = alloc %zero, %k : buffer<?xf32>\n"
             "  copy_into %b, %a\n"
             "  return %b\n}\n");
}

static void a_search_finds_what_no_equation_says(void **state) {
  (void)state;
  all_judged("func @main(%a: tensor<?xi32>, %b: tensor<?x?xi32>) {\n"
             "  %r = reshape %a : tensor<3x4xi32>\n"
             "  %six = const 6\n  %zero = const 0\n"
             "  %s = extract_slice %b, %six, %zero : tensor<2x1xi32>\n"
             "  return %r, %s\n}\n");
}

static void indices_and_divisors_are_in_range(void **state) {
  (void)state;
  all_judged("func @main(%a: tensor<2x5xf32>, %i: tensor<9xi32>) {\n"
             "  %g = gather %a, %i axis=0\n  return %g\n}\n");
  all_judged("func @main(%a: tensor<64xi16>, %b: tensor<64xi16>) {\n"
             "  %q = div %a, %b\n  return %q\n}\n");
}

static void offsets_and_extents_fit_the_sizes(void **state) {
  (void)state;
  all_judged("func @main(%a: tensor<?x?xi32>, %i: index, %j: index, %n: index) {\n"
             "  %eight = const 8 : index\n  %enough = ge %n, %eight\n"
             "  assume %enough hazard=precondition\n"
             "  %s = extract_slice %a, %i, %j : tensor<8x8xi32>\n  return %s\n}\n");
}

static void floats_meet_their_corners_in_pairs(void **state) {
  (void)state;
  Case c = all_judged("func @main(%a: f32, %n: i8, %b: tensor<?xf32>) {\n"
                      "  %e = eq %b, %a\n  return %e\n}\n");
  enum { LEFT_NAN, RIGHT_NAN, EQUAL, NEIGHBOURS, BOTH_ZEROS, INFINITIES, LEAST_INT, CORNERS };
  uint32_t met = 0;
  for (uint32_t i = 0; i < COUNT; i++) {
    Datum **arguments = c.inputs.at[i].arguments;
    if (!shape_cells(&arguments[2]->shape))
      continue;
    uint64_t left = arguments[0]->cell, right = arguments[2]->cells[0];
    double a = cell_to_double(ELEM_F32, left), b = cell_to_double(ELEM_F32, right);
    met |= (isnan(a) && isfinite(b)) << LEFT_NAN | (isfinite(a) && isnan(b)) << RIGHT_NAN |
           (a == b && isnormal(a)) << EQUAL | ((left ^ right) == 1) << NEIGHBOURS |
           (a == b && left != right) << BOTH_ZEROS | (isinf(a) && isinf(b)) << INFINITIES |
           (arguments[1]->cell == (uint64_t)INT8_MIN) << LEAST_INT;
  }
  assert_int_equal(met, (1 << CORNERS) - 1);
}

static void inputs_for_generated_programs_are_found_again(void **state) {
  (void)state;
  static const Feature features[] = {FEATURE_DYNAMIC_SHAPES, FEATURE_MODEL_BLOCKS};
  for (size_t i = 0; i < COUNT_OF(features); i++) {
    Profile profile = wide_array_profile();
    profile.feature_favoured[features[i]] = true;
    uint32_t judged = 0, programs = 100;
    for (uint64_t seed = 0; seed < programs; seed++) {
      arena_reset(&test_arena);
      Case c = wide_case(&test_arena, &profile, seed, 40);
      judged += judged_inputs(&c, &profile, seed);
    }
    assert_in_range(100 * judged / (programs * COUNT), 92, 100);
  }
}

static void a_costly_program_gets_fewer_inputs(void **state) {
  (void)state;
  static const uint32_t trips[] = {1000, 400000, 100000000}, least[] = {COUNT, 4, 2},
                        most[] = {COUNT, 12, 2};
  Profile profile = wide_strict_profile();
  for (size_t i = 0; i < COUNT_OF(trips); i++) {
    Case c = fixture_case(arena_printf(
        &test_arena,
        "func @main(%%x: i16) {\n  %%zero = const 0\n  %%one = const 1\n  %%end = const %u\n"
        "  %%r = for %%zero, %%end, %%one, %%x : i16 do(%%i: i64, %%y: i16) {\n"
        "    %%z = add %%y, %%x\n    yield %%z\n  }\n  return %%r\n}\n",
        trips[i]));
    Rng rng = rng_seeded(i);
    gen_inputs(&c, &rng, &profile, COUNT);
    assert_in_range(c.inputs.count, least[i], most[i]);
  }
}

static void a_program_that_nothing_suits_still_gets_inputs(void **state) {
  (void)state;
  Profile profile = wide_strict_profile();
  Case c = fixture_case("func @main(%a: tensor<?x?x?x?x?x?x?x?xi8>) {\n"
                        "  %no = const false\n  assume %no hazard=precondition\n  return %a\n}\n");
  assert_int_equal(judged_inputs(&c, &profile, 1), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(sizes_agree_where_they_must_and_else_differ),
      cmocka_unit_test(a_scalar_that_is_a_size_agrees_too),
      cmocka_unit_test(a_search_finds_what_no_equation_says),
      cmocka_unit_test(indices_and_divisors_are_in_range),
      cmocka_unit_test(offsets_and_extents_fit_the_sizes),
      cmocka_unit_test(floats_meet_their_corners_in_pairs),
      cmocka_unit_test(inputs_for_generated_programs_are_found_again),
      cmocka_unit_test(a_costly_program_gets_fewer_inputs),
      cmocka_unit_test(a_program_that_nothing_suits_still_gets_inputs),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
