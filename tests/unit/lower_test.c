// The shape of lowered programs: pops, tail calls, fusion and storage.
#include "tests/unit/backend_fixture.h"

// Its stack form, without the numbers that make names unique. It also runs the case's inputs.
static const char *lowered(const char *text, uint32_t stages) {
  Case c = fixture_case(text);
  const StackProgram *p = fixture_lower(c.module, stages);
  fixture_assert_vm_agrees(&c, p, kernels_best(VM_MAX_LANES));
  Text plain = {.arena = &test_arena};
  for (const char *at = fixture_stack_text(p); *at; at++)
    if (*at == '.')
      at += strspn(at + 1, "0123456789");
    else
      text_add_char(&plain, *at);
  return text_string(&plain);
}

static void values_are_popped_as_early_as_can_be(void **state) {
  (void)state;
  const char *text = lowered("input true, 1, 2, 3\ninput false, 1, 2, 3\n"
                             "func @main(%c: bool, %a: i64, %b: i64, %unused: i64) {\n"
                             " %r = if %c {\n  %x = neg %a\n  yield %x\n"
                             " } else {\n  %y = call @id(%b)\n  yield %y\n }\n return %r\n}\n"
                             "func @id(%p: i64) {\n return %p\n}\n",
                             0);
  fixture_assert_contains(text, "^1:\n  pop %unused\n  branch pop %c, ^2, ^3\n");
  fixture_assert_contains(text, "^2:\n  pop %b\n  %x = neg %a\n  pop %a\n");
  fixture_assert_contains(text, "^3:\n  pop %a\n  %p = move %b\n  pop %b\n  call @id then ^4\n");
}

static void a_loop_keeps_what_its_next_trip_needs(void **state) {
  (void)state;
  const char *text = lowered("input 1, 4, 7, 2\n"
                             "func @main(%from: i8, %to: i8, %seed: i8, %k: i8) {\n"
                             " %r = for %from, %to, %k, %seed do(%i: i8, %acc: i8) {\n"
                             "  %next = mul %acc, %from\n  yield %next\n }\n return %r\n}\n",
                             0);
  fixture_assert_contains(text, "  %acc = move %seed\n  pop %seed\n");
  fixture_assert_contains(text, "^3:\n  pop %i, %from, %to, %k\n");
}

static const char permuting[] =
    "input 5, 1, 2\ninput 4, 1, 2\n"
    "func @main(%n: i64, %a: i64, %b: i64) -> i64 {\n %one = const 1\n %more = gt %n, %one\n"
    " %r = if %more {\n  %less = sub %n, %one\n  %x = call @main(%less, %b, %a)\n"
    "  %y = call @main(%less, %x, %a)\n  yield %y\n"
    " } else {\n  %d = sub %a, %b\n  yield %d\n }\n return %r\n}\n";

static void a_self_call_may_permute_its_parameters(void **state) {
  (void)state;
  for (uint32_t stages = 0; stages <= STAGES_ALL; stages++) {
    const char *text = lowered(permuting, stages);
    assert_int_equal(strstr(text, "tail call @main") != NULL, (stages & STAGE_TAIL_CALLS) != 0);
    assert_int_equal(strstr(text, "  set %") != NULL, (stages & STAGE_POP_PUSH_FUSION) != 0);
    assert_int_equal(strstr(text, "in register") != NULL, (stages & STAGE_ALLOCATION) != 0);
  }
}

static void each_variable_gets_the_cheapest_storage(void **state) {
  (void)state;
  const char *text = lowered(permuting, STAGES_ALL);
  fixture_assert_contains(text, "var %a : i64 in stack\n");
  fixture_assert_contains(text, "var %less : i64 in stack\n");
  fixture_assert_contains(text, "var %b : i64 in register\n");
  fixture_assert_contains(text, "var %more : bool in temporary\n");
  fixture_assert_contains(text, "var %one : i64 in constant\n");
  text = lowered("input 3\nfunc @main(%held: i64) {\n %dead = neg %held\n %x = call @f(%held)\n"
                 " %r = add %x, %held\n return %r\n}\nfunc @f(%p: i64) {\n return %p\n}\n",
                 STAGES_ALL);
  fixture_assert_contains(text, "var %held : i64 in register\n");
  fixture_assert_contains(text, "var %dead : i64 in none\n");
}

static void fusing_twice_keeps_the_first_updates(void **state) {
  (void)state;
  for (uint64_t seed = 0; seed < 300; seed++) {
    arena_reset(&test_arena);
    Case c = fixture_generated(seed, 2);
    StackProgram *p = fixture_lower(c.module, STAGE_TAIL_CALLS | STAGE_POP_PUSH_FUSION);
    lower_fuse_pop_push(p, &test_arena);
    StackFlaw flaw;
    assert_non_null(stack_verify(p, &test_arena, 0, &flaw));
    fixture_assert_vm_agrees(&c, p, kernels_best(VM_MAX_LANES));
  }
}

// Popping each value in every arm that does not use it would take (arms x arms) pops.
static void many_arms_and_deep_nesting_lower_to_linear_size(void **state) {
  (void)state;
  enum { COUNT = MAX_NESTING - 1 };
  for (int nested = 0; nested < 2; nested++) {
    Text text = {.arena = &test_arena};
    text_add(&text, "input 0, true\ninput 1500, false\nfunc @main(%n: i64, %c: bool) {\n");
    for (int i = 0; i < COUNT; i++)
      text_printf(&text, "%%v%d = const %d\n", i, 3 * i);
    text_add(&text, nested ? "" : "switch %n");
    for (int i = 0; i < COUNT; i++)
      if (nested)
        text_printf(&text, "if %%c {\nprint %%v%d\n", i);
      else
        text_printf(&text, " case %d {\nprint %%v%d\n}", i, i);
    for (int i = 0; nested && i < COUNT; i++)
      text_add(&text, "}\n");
    text_add(&text, nested ? "}\n" : " default {\n}\n}\n");
    Case c = fixture_case(text_string(&text));
    const StackProgram *p = fixture_lower(c.module, STAGES_ALL);
    assert_in_range(p->instrs.count, COUNT, 20 * c.module->op_count);
    fixture_assert_vm_agrees(&c, p, kernels_best(VM_MAX_LANES));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(values_are_popped_as_early_as_can_be),
      cmocka_unit_test(a_loop_keeps_what_its_next_trip_needs),
      cmocka_unit_test(a_self_call_may_permute_its_parameters),
      cmocka_unit_test(each_variable_gets_the_cheapest_storage),
      cmocka_unit_test(fusing_twice_keeps_the_first_updates),
      cmocka_unit_test(many_arms_and_deep_nesting_lower_to_linear_size),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
