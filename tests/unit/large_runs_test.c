// What lets the oracle run large kernels: the collector, inserts in place, and reviews of progress.
#include "oracle/compare.h"
#include "oracle/oracle.h"
#include "src/ir/print.h"
#include "tests/unit/fixture.h"

#define COUNTERS "%zero = const 0\n%one = const 1\n"

static Outcome run(const Case *c, OracleOptions options) {
  Outcome outcome;
  oracle_run(oracle_new(&test_arena, c->module), &c->inputs.at[0], &options, &outcome);
  return outcome;
}

static void assert_gives_what_it_expects(const Case *c, const Outcome *outcome) {
  assert_int_equal(outcome->end, END_RETURNED);
  Text difference = {.arena = &test_arena};
  outcome_compare_expected(&test_scratch, &c->inputs.at[0], outcome, &difference);
  assert_string_equal(text_string(&difference), "");
}

// A run with an observer is not collected.
static void test_collecting_changes_nothing(void **state) {
  (void)state;
  Case c = fixture_case("input 0.1, 0.3, 600\n"
                        "func @step(%t: tensor<256xf32>, %x: f32) -> tensor<256xf32> {\n"
                        "  %sums = global %x index=1 : buffer<256xf32>\n"
                        "  inplace %sums, %t combine=add\n"
                        "  %r = add %t, %x\n"
                        "  return %r\n"
                        "}\n"
                        "func @main(%b: buffer<2x256xf32>, %x: f32, %n: i64) -> (tensor<256xf32>, "
                        "buffer<256xf32>, f32) {\n" COUNTERS "  %row = view_index %b, %one axis=0\n"
                        "  %place = address %row\n"
                        "  %square = mul %x, %x\n"
                        "  %pair = tuple %square, %row\n"
                        "  %first = to_tensor %row\n"
                        "  print %square\n"
                        "  %last = for %zero, %n, %one, %first do(%i: i64, %t: tensor<256xf32>) {\n"
                        "    %own = malloc : buffer<256xf32>\n"
                        "    %next = call @step(%t, %square)\n"
                        "    copy_into %own, %next\n"
                        "    inplace %row, %own combine=add\n"
                        "    free %own\n"
                        "    yield %next\n"
                        "  }\n"
                        "  %sums = global %x index=1 : buffer<256xf32>\n"
                        "  %loaded = load_at %place : f32\n"
                        "  print %sums\n"
                        "  return %last, %row, %loaded\n"
                        "}\n");
  OracleOptions options = {.fuel = UINT32_MAX, .liberties = LIBERTY_REORDER};
  size_t before = test_arena.used_bytes;
  Outcome collected = run(&c, options);
  size_t after = test_arena.used_bytes;
  options.observer = &(Observer){0};
  Outcome plain = run(&c, options);
  assert_true(2 * (after - before) < test_arena.used_bytes - after);
  assert_int_equal(collected.end, END_RETURNED);
  assert_string_equal(outcome_string(&test_arena, &collected), outcome_string(&test_arena, &plain));
}

#define ON_ONE_TENSOR(expected, ops)                                                               \
  "input 1 expect " expected "\n"                                                                  \
  "func @same(%t: tensor<4096xi64>) -> tensor<4096xi64> {\n  return %t\n}\n"                       \
  "func @main(%given: tensor<4096xi64>) -> (i64, i64) {\n" COUNTERS "%n = const 4096\n"            \
  "%yes = lt %zero, %one\n%t = insert %given, %one, %one\n" ops                                    \
  "%a = reduce %old axis=0 combine=add\n%b = reduce %new axis=0 combine=add\nreturn %a, %b\n}\n"

static void test_an_insert_leaves_other_names_alone(void **state) {
  (void)state;
  static const char *const texts[] = {
      ON_ONE_TENSOR("4096, 4095", "%new = insert %t, %zero, %zero\n%old = copy %t\n"),
      ON_ONE_TENSOR("4096, 4095", "%old = call @same(%t)\n%new = insert %t, %zero, %zero\n"),
      ON_ONE_TENSOR("4096, 4095",
                    "%u = call @same(%t)\n%new = insert %u, %zero, %zero\n%old = copy %t\n"),
      ON_ONE_TENSOR("4096, 4095", "%p = tuple %t\n%new = insert %t, %zero, %zero\n"
                                  "%old = project %p index=0\n"),
      ON_ONE_TENSOR("4096, 4095", "%old, %u = if %yes {\nyield %t, %t\n} else {\nyield %t, %t\n}\n"
                                  "%new = insert %u, %zero, %zero\n"),
      ON_ONE_TENSOR("4096, 4095",
                    "%two = const 2\n%old = copy %given\n"
                    "%new = for %zero, %two, %one, %old do(%i: i64, %c: tensor<4096xi64>) {\n"
                    "%u = insert %t, %zero, %i\nyield %u\n}\n"),
      ON_ONE_TENSOR("1, 0", "%old, %new = for %zero, %n, %one, %given, %t "
                            "do(%i: i64, %p: tensor<4096xi64>, %c: tensor<4096xi64>) {\n"
                            "%u = insert %c, %zero, %i\nyield %c, %u\n}\n"),
  };
  for (size_t i = 0; i < COUNT_OF(texts); i++) {
    Case c = fixture_case(texts[i]);
    Outcome outcome = run(&c, (OracleOptions){.fuel = UINT32_MAX, .poisoned = HAZARD_INT_OVERFLOW});
    assert_gives_what_it_expects(&c, &outcome);
  }
}

static void test_a_chain_of_inserts_copies_once(void **state) {
  (void)state;
  Case c = fixture_case(ON_ONE_TENSOR(
      "4096, 0", "%old = copy %given\n"
                 "%new = for %zero, %n, %one, %given do(%i: i64, %c: tensor<4096xi64>) {\n"
                 "%u = if %yes {\n%v = insert %c, %zero, %i\nyield %v\n} else {\nyield %c\n}\n"
                 "%w = call @same(%u)\nyield %w\n}\n"));
  Outcome outcome = run(&c, (OracleOptions){.fuel = 100000});
  assert_gives_what_it_expects(&c, &outcome);
}

static Outcome run_nest(const char *trips, const char *body) {
  Case c = fixture_case(arena_printf(&test_arena,
                                     "input %s\nfunc @main(%%n: i64) {\n%s%%k = const 100\n"
                                     "for %%zero, %%n, %%one do(%%i: i64) {\n"
                                     "for %%zero, %%k, %%one do(%%j: i64) {\n%s}\n}\nreturn\n}\n",
                                     trips, COUNTERS, body));
  return run(&c, (OracleOptions){.fuel = 8000, .most_fuel = 1000000});
}

static void test_only_a_run_that_will_end_gets_more_fuel(void **state) {
  (void)state;
  Outcome large = run_nest("5000", "");
  assert_int_equal(large.end, END_RETURNED);
  assert_true(large.fuel_used > 500000);
  const Outcome stopped[] = {
      run_nest("50000", ""), run_nest("9223372036854775807", ""),
      run_nest("1", "while test() {\n%c = lt %zero, %one\nyield %c\n} do() {\n}\n"),
      run_nest("1", "call @main(%n)\n")};
  for (size_t i = 0; i < COUNT_OF(stopped); i++) {
    assert_int_equal(stopped[i].end, END_OUT_OF_FUEL);
    assert_in_range(stopped[i].fuel_used, 8000, 12000);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(test_collecting_changes_nothing),
      cmocka_unit_test(test_an_insert_leaves_other_names_alone),
      cmocka_unit_test(test_a_chain_of_inserts_copies_once),
      cmocka_unit_test(test_only_a_run_that_will_end_gets_more_fuel),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
