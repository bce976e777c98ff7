// Edits of the IR, the verifier on what they leave, and pipelines.
#include "tests/unit/fixture.h"

#include "src/ir/clone.h"
#include "src/ir/edit.h"
#include "src/ir/verify.h"
#include "src/passes/pipeline.h"

static const char branching[] =
    "func @main(%c: bool, %x: i64) -> i64 {\n"
    "%a = add %x, %x\n"
    "%r, %s = if %c {\n%b = neg %a\nyield %b, %a\n} else {\nyield %x, %x\n}\n"
    "return %s\n}\n";

static const char *broken_rule(Module *m) {
  Flaw flaw;
  return module_verify(m, &test_scratch, &flaw) ? "" : flaw.rule;
}

static void uses_follow_every_edit(void **state) {
  (void)state;
  Module *m = fixture_case(branching).module;
  ValueId x = fixture_value(m, "x"), a = fixture_value(m, "a");
  assert_int_equal(value_use_count(m, x), 4);
  OpId branch = fixture_op(m, "r");
  for (uint32_t i = 0; i < 2; i++)
    op_drop_operands(m, ir_region(m, ir_op(m, branch)->regions[i])->last, (bool[]){true, false});
  op_drop_results(m, branch, (bool[]){true, false});
  assert_int_equal(value_index(m, fixture_value(m, "s")), 0);
  op_replace_by_region(m, branch, ir_op(m, branch)->regions[0], NULL);
  assert_int_equal(value_use_count(m, x), 2);
  assert_int_equal(value_use_count(m, a), 2);
  assert_int_equal(module_size(m), 2);
  assert_string_equal(fixture_print(m),
                      "func @main(%c: bool, %x: i64) -> i64 {\n  %a = add %x, %x : i64\n"
                      "  %b = neg %a : i64\n  return %a\n}\n");
}

static void the_verifier_sees_uses_out_of_scope(void **state) {
  (void)state;
  const Module *original = fixture_case(branching).module;
  OpId end = ir_region(original, ir_func(original, module_main(original))->body)->last;
  Module *m = module_copy(&test_arena, original);
  op_set_operand(m, end, 0, fixture_value(m, "b"));
  fixture_assert_contains(broken_rule(m), "not defined before it");
  m = module_copy(&test_arena, original);
  op_erase(m, fixture_op(m, "a"));
  fixture_assert_contains(broken_rule(m), "not defined before it");
  fixture_assert_contains(fixture_print(m), "neg %<erased>");
  m = module_copy(&test_arena, original);
  Builder before_end = builder_before(m, end);
  op_move(&before_end, fixture_op(m, "a"));
  fixture_assert_contains(broken_rule(m), "not defined before it");
  m = module_copy(&test_arena, original);
  op_erase(m, end);
  fixture_assert_contains(broken_rule(m), "must end with return");
}

// The verifier remembers the ops whose types it has checked.
static void the_verifier_sees_each_edit_of_an_op_that_it_has_passed(void **state) {
  (void)state;
  const Module *original = fixture_case(branching).module;
  ValueId a = fixture_value(original, "a"), c = fixture_value(original, "c");
  ValueId x = fixture_value(original, "x");
  OpId add = fixture_op(original, "a"), neg = fixture_op(original, "b");
  Module *edited[10];
  for (size_t i = 0; i < COUNT_OF(edited); i++)
    fixture_assert_valid(edited[i] = module_copy(&test_arena, original));
  op_set_operand(edited[0], add, 1, c);
  op_add_operand(edited[1], neg, a);
  op_set_operands(edited[2], add, &x, 1);
  op_drop_operands(edited[3], add, (bool[]){false, true});
  op_add_result(edited[4], neg, ELEM_I64);
  op_set_kind(edited[5], neg, OP_SQRT, NULL);
  value_set_type(edited[6], x, ELEM_F32);
  op_set_operand(edited[7], neg, 0, 0);
  Builder inside = builder_at_end(edited[8], op_add_region(edited[8], neg));
  build_statement(&inside, OP_YIELD, NULL, 0);
  op_drop_results(edited[9], neg, (bool[]){true});
  for (size_t i = 0; i < COUNT_OF(edited); i++) {
    Flaw flaw;
    assert_false(module_verify(edited[i], &test_scratch, &flaw));
    assert_true(flaw.op == add || flaw.op == neg);
  }
}

static void order_holds_under_crowded_insertion(void **state) {
  (void)state;
  Module *m = fixture_case(branching).module;
  RegionId body = ir_func(m, module_main(m))->body;
  Rng rng = rng_seeded(2);
  OpId last = ir_region(m, body)->first;
  for (uint32_t i = 0; i < 20000; i++) {
    uint32_t choice = rng_below(&rng, 3);
    Builder at = choice == 0   ? builder_at_start(m, body)
                 : choice == 1 ? builder_before(m, last)
                               : builder_after(m, last);
    OpId op = value_op(m, build_const(&at, ELEM_I64, i));
    last = choice ? op : last;
  }
  FOR_OPS(op, m, body)
    assert_true(!ir_op(m, op)->next || op_is_before(m, op, ir_op(m, op)->next));
}

static bool erase_first(PassRun *run) {
  OpId first = ir_region(run->module, ir_func(run->module, module_main(run->module))->body)->first;
  if (pass_rewrite(run, 0, first))
    op_erase(run->module, first);
  return run->options[0].number;
}

static StepEnd end_of(const char *program, const char *passes, uint64_t rewrites) {
  static const PassOption options[] = {{.name = "says", .kind = PASS_FLAG}};
  const Pass pass = {.name = "erase",
                     .run = erase_first,
                     .options = options,
                     .option_count = 1,
                     .rewrites = (const char *const[]){"erase"},
                     .rewrite_count = 1};
  Registry registry = {0};
  Pipeline pipeline;
  Diag diag;
  assert_true(registry_add(&registry, &pass, &diag));
  assert_true(pipeline_parse(&test_arena, &registry, passes, &pipeline, &diag));
  return pipeline_run_step(pipeline.at, fixture_case(program).module, &test_scratch,
                           &(RewriteBudget){.limit = rewrites}, NULL, &diag)
      .end;
}

static void a_step_checks_what_the_pass_left_and_said(void **state) {
  (void)state;
  const char *dead = "func @main() {\n%a = const 1\n}\n";
  assert_int_equal(end_of(dead, "erase{says}", 1), STEP_CHANGED);
  assert_int_equal(end_of(dead, "erase", 0), STEP_UNCHANGED);
  assert_int_equal(end_of(dead, "erase", 1), STEP_MISREPORTED);
  assert_int_equal(end_of(dead, " erase { says=true } ,", 0), STEP_MISREPORTED);
  assert_int_equal(end_of(branching, "erase{says}", 1), STEP_INVALID_IR);
}

static void pipelines_split_outside_brackets_and_quotes(void **state) {
  (void)state;
  WordVec items = pipeline_split(&test_arena, " a{x='1,}' y=2}, f.g(b,c) ,,d");
  assert_string_equal(pipeline_join(&test_arena, items.at, items.count),
                      "a{x='1,}' y=2},f.g(b,c),d");
  assert_int_equal(items.count, 3);
  assert_true(word_is(pipeline_item_name(items.at[1]), "f.g"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(uses_follow_every_edit),
      cmocka_unit_test(the_verifier_sees_uses_out_of_scope),
      cmocka_unit_test(the_verifier_sees_each_edit_of_an_op_that_it_has_passed),
      cmocka_unit_test(order_holds_under_crowded_insertion),
      cmocka_unit_test(a_step_checks_what_the_pass_left_and_said),
      cmocka_unit_test(pipelines_split_outside_brackets_and_quotes),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
