// Programs that are written like models. A step that cannot be made gives nothing, so only a count
// shows that it is never made.
#include "harness/gen/models/library.h"
#include "tests/unit/fixture.h"
#include "tests/unit/wide_profiles.h"

enum { PROGRAMS = 3000, SIZE = 30 };

static void every_step_comes(void **state) {
  (void)state;
  static const OpKind kinds[] = {OP_IF,   OP_WHILE, OP_GT,     OP_LE,     OP_CONV,          OP_POOL,
                                 OP_SCAN, OP_SORT,  OP_ARGMAX, OP_GATHER, OP_SCATTER_REDUCE};
  Profile profile = wide_array_profile();
  profile.wide.features[FEATURE_NETWORKS] = profile.feature_favoured[FEATURE_NETWORKS] = true;
  profile.feature_off[FEATURE_OUTSIZE] = true;
  uint32_t ops[COUNT_OF(kinds)] = {0}, functions[LIBRARY_COUNT + 1] = {0};
  for (uint64_t seed = 0; seed < PROGRAMS; seed++) {
    arena_reset(&test_arena);
    Module *m = gen_case(&test_arena, &test_scratch, seed, &(GenOptions){&profile, SIZE, 1}).module;
    fixture_assert_valid(m);
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
      ops[i] += count_ops(m, kinds[i]);
    for (ValueId value = 1; value < ir_value_limit(m); value++)
      functions[library_find(m, value, &(PatternMatch){0})]++;
  }
  for (size_t i = 0; i < COUNT_OF(kinds); i++)
    if (!ops[i])
      fail_msg("no network has %s", op_table[kinds[i]].name);
  for (LibraryId id = 0; id < LIBRARY_COUNT; id++)
    if (!functions[id])
      fail_msg("no network has %s", library_functions[id].pattern);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(every_step_comes)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
