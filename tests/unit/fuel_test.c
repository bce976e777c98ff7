// How long the oracle follows a transformed program.
#include "harness/check/check.h"
#include "tests/unit/fixture.h"

static Case count_up_to(const char *bound) {
  return fixture_case(arena_printf(&test_arena,
                                   "passes\ninput\nfunc @main() {\n  %%from = const 0 : i64\n"
                                   "  %%to = const %s : i64\n  %%step = const 1 : i64\n"
                                   "  for %%from, %%to, %%step do(%%i: i64) {\n    yield\n  }\n"
                                   "  return\n}\n",
                                   bound));
}

static void compute_far_more(Target *target, Trial **trials, uint32_t count) {
  (void)target, (void)count;
  trial_compare_program(*trials, NULL, count_up_to("1000000000000").module, 0, "compiler");
}

// The watch once took the oracle for hung, though the run had fuel left.
static void a_large_program_that_becomes_far_slower_is_not_judged(void **state) {
  (void)state;
  static const TargetClass class = {.name = "lowering", .run = compute_far_more};
  Target target = {&class, .batch_size = 1, .hang_seconds = 1, .fuel_multiple = 2048};
  Checker checker;
  assert_true(checker_init(&checker, &target, &(Diag){0}));
  checker.settings.mode = CHECK_SAMPLED;
  Case c = count_up_to("30000");
  Trial trial = {.c = &c};
  check_batch(&checker, &trial, 1);
  assert_true(trial.has_defined_input);
  assert_int_equal(trial.failure.kind, FAILURE_NONE);
  assert_false(trial.judged[0]);
  assert_true(checker.watch->patience > 10);
  checker_destroy(&checker);
  arena_destroy(&target.arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_large_program_that_becomes_far_slower_is_not_judged),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
