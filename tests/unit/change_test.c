// What a pass did to a program, read from the two texts.
#include "tests/unit/fixture.h"

#include "harness/triage/change.h"

static void a_merged_twin_does_not_hide_the_change_behind_it(void **state) {
  (void)state;
  const char *before = "func @main(%x: i32) -> i32 {\n  %a = neg %x : i32\n  %b = neg %x : i32\n"
                       "  %r = add %a, %b : i32\n  return %r\n}\n";
  const char *after = "func @main(%x: i32) -> i32 {\n  %a = neg %x : i32\n"
                      "  %r = sub %a, %a : i32\n  return %r\n}\n";
  assert_string_equal(change_between(&test_arena, before, after), "changes add");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_merged_twin_does_not_hide_the_change_behind_it)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
