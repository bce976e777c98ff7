// The audit must see each kind of miss. To get one, a test changes an operand or an op after the
// analyses have run, which makes their answers wrong.
#include "tests/unit/fixture.h"

#include "harness/audit/audit.h"
#include "src/ir/edit.h"

typedef struct Audited {
  Case c;
  Module *m;
  Audit *audit;
} Audited;

static bool run_finds_miss(Audited a, Failure *failure) {
  OracleOptions options = {.fuel = 100000, .observer = audit_observer(a.audit)};
  Outcome outcome;
  fixture_assert_valid(a.m);
  oracle_run(oracle_new(&test_arena, a.m), &a.c.inputs.at[0], &options, &outcome);
  assert_true(outcome_finished(&outcome));
  return audit_found_miss(a.audit, failure);
}

// The program must be clean as it is.
static Audited audited(const char *text) {
  Audited a = {.c = fixture_case(text)};
  a.m = a.c.module;
  a.audit = audit_new(&test_arena, a.m);
  Failure failure;
  assert_false(run_finds_miss(a, &failure));
  a.audit = audit_new(&test_arena, a.m);
  return a;
}

static void assert_miss(Audited a, const char *culprit, const char *signature) {
  Failure failure;
  assert_true(run_finds_miss(a, &failure));
  assert_int_equal(failure.kind, FAILURE_UNSOUND_ANALYSIS);
  assert_string_equal(failure.culprit, culprit);
  assert_string_equal(failure.signature, signature);
}

static OpId op_after(Audited a, const char *name) {
  return ir_op(a.m, fixture_op(a.m, name))->next;
}

static void set_operand(Audited a, OpId op, const char *name) {
  op_set_operand(a.m, op, 0, fixture_value(a.m, name));
}

#define TWO_REFS "input 2\nfunc @main(%n: i64) {\n %r = ref_new %n\n %s = ref_new %n\n"
#define KEEP_BOTH_LIVE "%both = tuple %r, %s\n return\n}\n"

static void shared_storage_must_be_may_alias(void **state) {
  (void)state;
  Audited a = audited(TWO_REFS "%t = tuple %r, %n\n %x = project %t index=0\n" KEEP_BOTH_LIVE);
  set_operand(a, fixture_op(a.m, "t"), "s");
  assert_miss(a, "alias", "values that share storage are not may-alias (tuple)");
  a = audited(TWO_REFS "%t = tuple %r\n %u = tuple %s\n %x = project %t index=0\n"
                       " %all = tuple %t, %u\n" KEEP_BOTH_LIVE);
  set_operand(a, fixture_op(a.m, "x"), "u");
  assert_miss(a, "alias", "values that share storage are not may-alias (project)");
}

static void a_lost_alias_is_named_after_the_op_that_lost_it(void **state) {
  (void)state;
  Audited a = audited(TWO_REFS "%l = list %r\n list_append %l, %r\n %k = const 1\n"
                               "%x = list_get %l, %k\n" KEEP_BOTH_LIVE);
  Failure failure;
  assert_false(audit_found_missing_link(a.audit, &failure));
  op_set_operand(a.m, op_after(a, "l"), 1, fixture_value(a.m, "s"));
  assert_true(audit_found_missing_link(a.audit, &failure));
  assert_string_equal(failure.change, "loses an alias at list_append");
  assert_true(run_finds_miss(a, &failure));
  assert_string_equal(failure.signature, "values that share storage are not may-alias (list_get)");
  assert_string_equal(failure.change, "loses an alias at list_append");
}

static void what_opaque_code_sees_must_be_a_wildcard(void **state) {
  (void)state;
  Audited a = audited(TWO_REFS "call @hidden(%r)\n" KEEP_BOTH_LIVE
                               "opaque func @hidden(%p: ref<i64>) {\n return\n}\n");
  set_operand(a, op_after(a, "s"), "s");
  assert_miss(a, "alias", "opaque code sees a value that is no wildcard (parameter)");
}

static void a_write_must_be_among_the_writers(void **state) {
  (void)state;
  Audited a = audited(TWO_REFS "ref_write %r, %n\n" KEEP_BOTH_LIVE);
  set_operand(a, op_after(a, "s"), "s");
  assert_miss(a, "alias", "a value without writers is written (ref_write)");

  a = audited(TWO_REFS "ref_write %s, %n\n %c = eq %n, %n\n"
                       "if %c {\n %x = neg %n\n ref_write %r, %x\n}\n" KEEP_BOTH_LIVE);
  set_operand(a, op_after(a, "x"), "s");
  assert_miss(a, "alias", "an op lacks an effect of the ops in it (region)");
}

static void a_read_must_be_among_the_effects(void **state) {
  (void)state;
  Audited a = audited(TWO_REFS "ref_write %s, %n\n %c = eq %n, %n\n"
                               "if %c {\n %x = ref_read %r\n}\n" KEEP_BOTH_LIVE);
  set_operand(a, fixture_op(a.m, "x"), "s");
  assert_miss(a, "alias", "an op lacks an effect of the ops in it (region)");
}

static void an_earlier_write_must_be_among_the_writers_before(void **state) {
  (void)state;
  Audited a =
      audited(TWO_REFS "ref_write %r, %n\n %x = ref_read %s\n ref_write %s, %n\n" KEEP_BOTH_LIVE);
  set_operand(a, op_after(a, "s"), "s");
  assert_miss(a, "alias", "a write came before an op that has no writers before it (read)");
}

static void a_pure_call_must_have_no_effect(void **state) {
  (void)state;
  Audited a = audited("input 2\nfunc @main(%n: i64) {\n call @quiet()\n return\n}\n"
                      "func @quiet() {\n %x = const 0\n return\n}\n");
  op_set_kind(a.m, fixture_op(a.m, "x"), OP_RAND, NULL);
  assert_miss(a, "purity", "a call judged pure prints or draws (call)");

  a = audited(TWO_REFS "ref_write %r, %n\n call @local(%r, %n)\n" KEEP_BOTH_LIVE
                       "func @local(%p: ref<i64>, %k: i64) {\n %q = ref_new %k\n"
                       "ref_write %q, %k\n %keep = tuple %p, %q\n return\n}\n");
  set_operand(a, op_after(a, "q"), "p");
  assert_miss(a, "purity", "a call judged pure writes (call)");
}

static void a_value_outside_the_live_set_must_not_be_read(void **state) {
  (void)state;
  Audited a =
      audited("input 2\nfunc @main(%n: i64) {\n %x = neg %n\n %y = neg %x\n return %y\n}\n");
  set_operand(a, fixture_op(a.m, "y"), "n");
  assert_miss(a, "liveness", "an operand is not live (op)");
}

static void a_dead_value_must_not_come_back(void **state) {
  (void)state;
  Audited a = audited("input 2, 3\nfunc @main(%n: i64, %k: i64) {\n %x = neg %n\n %y = neg %k\n"
                      "return %x, %y\n}\n");
  Builder at = builder_before(a.m, fixture_op(a.m, "x"));
  op_move(&at, fixture_op(a.m, "y"));
  assert_miss(a, "liveness", "a dead value is needed again (start of a function)");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(shared_storage_must_be_may_alias),
      cmocka_unit_test(a_lost_alias_is_named_after_the_op_that_lost_it),
      cmocka_unit_test(what_opaque_code_sees_must_be_a_wildcard),
      cmocka_unit_test(a_write_must_be_among_the_writers),
      cmocka_unit_test(a_read_must_be_among_the_effects),
      cmocka_unit_test(an_earlier_write_must_be_among_the_writers_before),
      cmocka_unit_test(a_pure_call_must_have_no_effect),
      cmocka_unit_test(a_value_outside_the_live_set_must_not_be_read),
      cmocka_unit_test(a_dead_value_must_not_come_back),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
