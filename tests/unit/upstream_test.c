// Which failures the list of known bugs takes for its own.
#include "harness/targets/targets.h"
#include "harness/triage/traits.h"
#include "harness/triage/upstream.h"
#include "tests/unit/fixture.h"

static const Target mlir_21 = {.class = &target_mlir, .version = "LLVM version 21.1.8"};

static void expect_bug(const Failure *failure, const char *traits, bool reduced, const char *name) {
  const char *found = upstream_find(&mlir_21, failure, traits, reduced);
  assert_string_equal(found ? found : "", name);
}

static void a_bug_of_one_script_is_none_of_another(void **state) {
  (void)state;
  Failure failure = {FAILURE_INVALID_IR, .culprit = "transform-interpreter",
                     .rewrite = "destinations", .signature = "some rule"};
  expect_bug(&failure, "tensor.pad\n", false, "destination-of-pad-needs-constant");
  strcpy(failure.rewrite, "tile");
  expect_bug(&failure, "tensor.pad\n", false, "");
}

static void a_pattern_has_its_bug_under_any_pass(void **state) {
  (void)state;
  const char *traits = "index.sub feeds index.cmp\n";
  Failure failure = {FAILURE_WRONG_RESULT, .culprit = "my-pass"};
  expect_bug(&failure, traits, false, "");
  strcpy(failure.rewrite, "a pattern of index.cmp");
  failure.is_pattern = true;
  expect_bug(&failure, traits, true, "index-compare-drops-wrapping-difference");
}

static void a_bug_of_any_pass_is_none_of_a_users(void **state) {
  (void)state;
  Failure failure = {FAILURE_INVALID_IR, .culprit = "sccp",
                     .signature = "offset is out-of-bounds: >="};
  expect_bug(&failure, "tensor.pad with size 0\n", true, "verifier-refuses-empty-slice");
  strcpy(failure.culprit, "my-pass");
  expect_bug(&failure, "tensor.pad with size 0\n", true, "");
}

static void a_common_trigger_counts_only_in_a_reduced_case(void **state) {
  (void)state;
  Failure failure = {FAILURE_CRASH, .culprit = "inline",
                     .signature = "mlir::applyPatternsGreedily"};
  expect_bug(&failure, "scf.forall\n", false, "");
  expect_bug(&failure, "scf.forall\n", true, "empty-split-crashes-canonicalizer");
}

static void only_a_signature_spares_the_reduction(void **state) {
  (void)state;
  assert_true(upstream_is_certain(&mlir_21, "bufferize-stale-call-type", FAILURE_INVALID_IR,
                                  "func.call op result type mismatch at index", ""));
  assert_false(upstream_is_certain(&mlir_21, "forall-to-for-ignores-shared-outs",
                                   FAILURE_INVALID_IR, "some rule", ""));
  assert_false(upstream_is_certain(&mlir_21, "cast-folding-fills-mask-region", FAILURE_INVALID_IR,
                                   "vector.mask op expects only one operation to mask", ""));
}

static void a_dependence_is_told_by_the_array_and_not_by_the_counter(void **state) {
  (void)state;
  Arena arena = {0};
  Traits traits = {.lines.arena = &arena};
  traits_add_program(&traits, "func.func @f(%a: memref<2xi8>, %b: memref<2xi8>) {\n"
                              "  affine.for %i = 0 to 2 {\n"
                              "    %0 = affine.load %a[%i] : memref<2xi8>\n"
                              "    affine.store %0, %b[%i] : memref<2xi8>\n"
                              "  }\n"
                              "  affine.for %i = 0 to 2 {\n"
                              "    %0 = affine.load %b[%i] : memref<2xi8>\n"
                              "  }\n"
                              "}\n");
  const char *lines = text_string(&traits.lines);
  assert_non_null(
      strstr(lines, "affine.load indexes the array of affine.store in an earlier region\n"));
  assert_null(strstr(lines, "affine.store indexes the array"));
  arena_destroy(&arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_bug_of_one_script_is_none_of_another),
      cmocka_unit_test(a_pattern_has_its_bug_under_any_pass),
      cmocka_unit_test(a_bug_of_any_pass_is_none_of_a_users),
      cmocka_unit_test(a_common_trigger_counts_only_in_a_reduced_case),
      cmocka_unit_test(only_a_signature_spares_the_reduction),
      cmocka_unit_test(a_dependence_is_told_by_the_array_and_not_by_the_counter),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
