// The comparison of observations.
#include "tests/unit/fixture.h"

#include "oracle/compare.h"

// The input line of a @main that takes a buffer and gives values of these types.
static Input expectation(const char *types, const char *outcome) {
  return fixture_case(arena_printf(&test_arena,
                                   "input [0] expect %s\ntype Knot = Loose | Tied(i8, ref<Knot>)\n"
                                   "func @main(%%a: buffer<1xi8>) -> %s {\n"
                                   "%%x, %%y = call @main(%%a)\nreturn %%x, %%y\n}\n",
                                   outcome, types))
      .inputs.at[0];
}

static void each_kind_of_difference_is_told(void **state) {
  (void)state;
  static const char buffers[] = "buffer<1xi8>, buffer<1xi8>", knots[] = "ref<Knot>, i8";
  static const struct {
    const char *types, *expected, *actual;
    DifferenceKind kind;
    const char *description;
  } pairs[] = {
      {"f32, i8", "nan, 1", "nan, 1", DIFFERENCE_NONE, ""},
      {"f32, i8", "0, 1", "-0.0, 1", DIFFERENCE_RESULT, "result 0: expected 0.0, got -0.0"},
      {"i8, tensor<2x3xi8>", "1, 3", "1, [[3, 3, 4], [3, 3, 5]]", DIFFERENCE_RESULT,
       "result 1, element [0, 2]: expected 3, got 4"},
      {"i8, list<tuple<i8, i8>>", "0, [(1, 2), (3, 4)]", "0, [(1, 2), (5, 4)]", DIFFERENCE_RESULT,
       "result 1, item 1, item 0: expected 3, got 5"},
      {"i8, list<i8>", "0, [1]", "0, []", DIFFERENCE_RESULT,
       "result 1: expected a list of 1, got a list of 0"},
      {"i8, i8", "0, 0", "trap list_index", DIFFERENCE_END,
       "expected a return, got a list index trap"},
      {"i8, i8", "trap assert 1", "trap assert 2", DIFFERENCE_END,
       "expected a failed assert with code 1, got a failed assert with code 2"},
      {"i8, i8", "trap assert 1 | args [1]", "trap assert 1 | args [2]", DIFFERENCE_ARGUMENT,
       "argument 0, element [0]: expected 1, got 2"},
      {"i8, i8", "0, 0 | print i8 1", "0, 0 | draw i8 1", DIFFERENCE_TRACE,
       "trace entry 0: expected a print of 1, got a draw of 1"},
      {"i8, i8", "0, 0 | print i8 1", "0, 0 | print i32 1", DIFFERENCE_TRACE,
       "trace entry 0: expected 1 : i8, got 1 : i32"},
      {"i8, i8", "0, 0 | print i8 1", "0, 0 | print i8 1 | print i8 2", DIFFERENCE_TRACE,
       "trace entry 1: expected the end of the trace, got a print of 2"},
      {buffers, "&1 [1], &1 [1]", "[1], [1]", DIFFERENCE_SHARING,
       "result 1: expected to share storage with an earlier value, but does not"},
      {buffers, "[1], [1] | args [1]", "[1], &1 [1] | args &1 [1]", DIFFERENCE_SHARING,
       "argument 0: expected storage of its own, got storage shared with an earlier value"},
      {buffers, "&1 [1], &1 [1]", "[1], [2]", DIFFERENCE_RESULT,
       "result 1, element [0]: expected 1, got 2"},
      {knots, "&1 ref(Tied(1, &1)), 0", "&2 ref(Tied(1, &2)), 0", DIFFERENCE_NONE, ""},
      {knots, "&1 ref(Tied(1, &1)), 0", "&1 ref(Tied(1, ref(Tied(1, &1)))), 0", DIFFERENCE_SHARING,
       "result 0, contents, field 1: expected to share storage with an earlier value, but does "
       "not"},
      {knots, "&1 ref(Tied(1, &1)), 0", "ref(Tied(1, ref(Loose))), 0", DIFFERENCE_RESULT,
       "result 0, contents, field 1, contents: expected Tied, got Loose"},
  };
  for (size_t i = 0; i < COUNT_OF(pairs); i++) {
    const Outcome *expected = expectation(pairs[i].types, pairs[i].expected).expected;
    const Outcome *actual = expectation(pairs[i].types, pairs[i].actual).expected;
    Text text = {.arena = &test_arena};
    assert_int_equal(outcomes_compare(&test_scratch, expected, actual, &text), pairs[i].kind);
    assert_string_equal(text_string(&text), pairs[i].description);
    assert_int_equal(outcomes_compare(&test_scratch, actual, expected, NULL), pairs[i].kind);
  }
}

static void an_expectation_of_results_checks_only_those(void **state) {
  (void)state;
  const Outcome *actual = expectation("i8, i8", "1, 2 | args [5] | print i8 1").expected;
  Input results = expectation("i8, i8", "1, 2"), wrong = expectation("i8, i8", "1, 3");
  Input all = expectation("i8, i8", "1, 2 | args [5]");
  assert_int_equal(outcome_compare_expected(&test_scratch, &results, actual, NULL),
                   DIFFERENCE_NONE);
  assert_int_equal(outcome_compare_expected(&test_scratch, &wrong, actual, NULL),
                   DIFFERENCE_RESULT);
  assert_int_equal(outcome_compare_expected(&test_scratch, &all, actual, NULL), DIFFERENCE_TRACE);
}

// Each level holds the one below twice, so there are 2^100000 ways down.
static Outcome tower(uint64_t bottom) {
  Datum *datum = datum_scalar(&test_arena, ELEM_F32, bottom);
  for (uint32_t i = 0; i < 100000; i++) {
    Datum *above = datum_compound(&test_arena, TYPE_TUPLE, 2);
    above->items[0] = above->items[1] = datum;
    datum = above;
  }
  return (Outcome){.results = arena_copy(&test_arena, &datum, sizeof datum), .result_count = 1};
}

static void deep_and_shared_data_take_linear_time(void **state) {
  (void)state;
  Outcome nan = tower(0x7fc00000), other_nan = tower(0xffc00001), zero = tower(0);
  Text text = {.arena = &test_arena};
  assert_int_equal(outcomes_compare(&test_scratch, &nan, &other_nan, NULL), DIFFERENCE_NONE);
  assert_int_equal(outcomes_compare(&test_scratch, &nan, &zero, &text), DIFFERENCE_RESULT);
  fixture_assert_contains(text_string(&text), "99988 more steps");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_kind_of_difference_is_told),
      cmocka_unit_test(an_expectation_of_results_checks_only_those),
      cmocka_unit_test(deep_and_shared_data_take_linear_time),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
