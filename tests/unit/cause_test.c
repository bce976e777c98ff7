// The families of rewrites are kept apart from the passes, so a renamed rewrite must not drop out.
#include "tests/unit/fixture.h"

#include "harness/triage/cause.h"

static const Pass *builtin_pass(const char *name) {
  Registry registry = {0};
  registry_add_builtin(&registry);
  int index = registry_find(&registry, (Word){name, strlen(name)}, NULL);
  assert_true(index >= 0);
  return registry.passes[index];
}

static void each_family_names_rewrites_of_its_pass(void **state) {
  (void)state;
  for (const RewriteFamily *family = rewrite_families; family->pass; family++) {
    const Pass *pass = builtin_pass(family->pass);
    size_t length = 1;
    for (uint32_t i = 0; i < pass->rewrite_count; i++)
      if (strstr(family->rewrites, arena_printf(&test_arena, " %s ", pass->rewrites[i])))
        length += strlen(pass->rewrites[i]) + 1;
    assert_int_equal(length, strlen(family->rewrites));
    if (family->relative && *family->relative)
      builtin_pass(family->relative);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(each_family_names_rewrites_of_its_pass)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
