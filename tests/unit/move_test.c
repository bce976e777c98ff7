// Legal moves. Each op of @main defines a value with a one-letter name.
#include "tests/unit/fixture.h"

#include "src/analysis/move.h"

static OpId op_named(const Module *m, char letter) {
  return letter == '$' ? ir_region(m, ir_func(m, module_main(m))->body)->last
                       : fixture_op(m, (char[]){letter, 0});
}

// `order` is that of the ops afterwards, or NULL if the move must be refused. '$' is the return.
static void assert_move(const char *ops, char op, MoveSide side, char point, const char *order) {
  const char *text = arena_printf(
      &test_arena,
      "func @main(%%n: i64, %%if: bool, %%r: ref<i64>, %%s: ref<i64>) {\n%s\nreturn\n}\n"
      "func @set(%%to: ref<i64>, %%x: i64) {\n ref_write %%to, %%x\n return %%x\n}\n",
      ops);
  Module *m = fixture_case(text).module;
  Mover *mover = mover_new(&test_arena, m, alias_db_new(&test_arena, m));
  uint64_t edits = m->edit_count;
  assert_int_equal(move_is_legal(mover, op_named(m, op), side, op_named(m, point)), order != NULL);
  assert_int_equal(m->edit_count, edits);
  assert_int_equal(move_is_legal(mover, op_named(m, op), side, op_named(m, point)), order != NULL);
  move_commit(mover);
  if (!order) {
    assert_int_equal(m->edit_count, edits);
    return;
  }
  fixture_assert_valid(m);
  FOR_OPS(id, m, ir_func(m, module_main(m))->body) {
    assert_int_equal(id, op_named(m, *order ? *order++ : '$'));
  }
}

static void dependents_are_carried_along(void **state) {
  (void)state;
  const char *ops = "%a = neg %n\n %b = neg %a\n %c = abs %n\n %d = not %n\n %e = neg %b";
  assert_move(ops, 'a', MOVE_AFTER, 'd', "cdabe");
  assert_move(ops, 'e', MOVE_BEFORE, 'c', "abecd");
  assert_move(ops, 'e', MOVE_BEFORE, 'a', NULL);
  assert_move(ops, 'a', MOVE_AFTER, 'e', NULL);
  assert_move("%a = abs %n\n %b = neg %n\n %c = not %n\n %d = neg %b", 'd', MOVE_BEFORE, 'a',
              "bdac");
}

static void the_mover_splits_from_its_dependents(void **state) {
  (void)state;
  const char *ops = "%a = neg %n\n %b = neg %a\n %c = abs %n\n %d = add %a, %c";
  assert_move(ops, 'a', MOVE_BEFORE, 'd', "cadb");
  assert_move(ops, 'd', MOVE_AFTER, 'a', "cadb");
  assert_move(ops, 'a', MOVE_AFTER, 'd', NULL);
}

static void what_a_dependent_shares_with_the_mover_still_counts(void **state) {
  (void)state;
  assert_move("%a = neg %n\n %b = neg %a\n %c = add %a, %b", 'a', MOVE_BEFORE, 'c', NULL);
  assert_move("%a = ref_read %r\n %b = call @set(%r, %a)\n %c = ref_read %r", 'a', MOVE_BEFORE, 'c',
              NULL);
}

static void what_only_the_mover_did_stops_counting(void **state) {
  (void)state;
  assert_move("%a = neg %n\n %b = abs %n\n %c = add %a, %a", 'a', MOVE_BEFORE, 'c', "bac");
  assert_move("%a = call @set(%r, %n)\n %b = neg %a\n %c = ref_read %r", 'a', MOVE_BEFORE, 'c',
              "acb");
}

static void a_write_to_an_alias_is_a_dependency(void **state) {
  (void)state;
  const char *ops = "%a = ref_read %r\n %b = call @set(%s, %n)\n %c = neg %n\n %d = ref_new %n\n"
                    "%e = ref_read %d";
  assert_move(ops, 'a', MOVE_AFTER, 'b', NULL);
  assert_move(ops, 'a', MOVE_AFTER, 'c', "cabde");
  assert_move(ops, 'e', MOVE_BEFORE, 'b', "adebc");
}

// Small and large regions are searched in different ways.
static void a_use_or_write_in_a_region_counts_for_its_op(void **state) {
  (void)state;
  for (int padding = 0; padding <= 100; padding += 100) {
    Text text = {.arena = &test_arena};
    text_add(&text, "%a = neg %n\n %b = ref_read %r\n %c = abs %n\n %d = if %if {\n");
    for (int i = 0; i < padding; i++)
      text_printf(&text, "%%pad%d = not %%n\n", i);
    text_add(&text, "if %if {\n ref_write %s, %a\n}\n yield %n\n} else {\n yield %n\n}");
    const char *ops = text_string(&text);
    assert_move(ops, 'a', MOVE_AFTER, 'd', NULL);
    assert_move(ops, 'b', MOVE_AFTER, 'd', NULL);
    assert_move(ops, 'c', MOVE_AFTER, 'd', "abdc");
    assert_move(ops, 'd', MOVE_BEFORE, 'a', NULL);
    assert_move(ops, 'd', MOVE_BEFORE, 'c', "abdc");
  }
}

static void the_terminator_stays_last(void **state) {
  (void)state;
  const char *ops = "%a = neg %n\n %b = abs %n\n %c = neg %b\n %d = not %n";
  assert_move(ops, 'a', MOVE_BEFORE, '$', "bcda");
  assert_move(ops, 'b', MOVE_BEFORE, '$', NULL);
  assert_move(ops, 'a', MOVE_AFTER, '$', NULL);
  assert_move(ops, '$', MOVE_BEFORE, 'd', NULL);
  assert_move(ops, 'a', MOVE_BEFORE, 'b', "abcd");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(dependents_are_carried_along),
      cmocka_unit_test(the_mover_splits_from_its_dependents),
      cmocka_unit_test(what_a_dependent_shares_with_the_mover_still_counts),
      cmocka_unit_test(what_only_the_mover_did_stops_counting),
      cmocka_unit_test(a_write_to_an_alias_is_a_dependency),
      cmocka_unit_test(a_use_or_write_in_a_region_counts_for_its_op),
      cmocka_unit_test(the_terminator_stays_last),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
