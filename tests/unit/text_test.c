// Parsing, inference and printing.
#include "tests/unit/fixture.h"

#include "src/ir/clone.h"
#include "src/support/rng.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const char every_form[] =
    "passfuzz 1\n"
    "passes cse,dce{inline-once}\n"
    "input 3, &1 [1.0, 2.5], &1 {offset=1 strides=[2]} [2.5, -0.0], (&2 [1], &2, ref(Cons(7, Nil)))"
    " expect 4, &1 [1.0, 2.5] | args 3, &1 [1.0, 2.5], &1 [2.5, -0.0], (&2 [1], &2, ref(Nil))"
    " | print tensor<2xi8> [1, -1] | draw f32 0.5\n"
    "input 0, [nan, inf], [1e-45, 0.1], ([], [], ref(Nil)) expect trap assert 3\n"
    "\n"
    "type List = Nil | Cons(i64, List)\n"
    "\n"
    "func @main(%n: i64, %a: buffer<2xf32>, %b: buffer<2xf32>,"
    " %t: tuple<list<i8>, list<i8>, ref<List>>) -> i64, buffer<2xf32> {\n"
    "  %one = const 1 : i64\n"
    "  %m = const [[1, 2], [3, 4]] : tensor<2x2xi32>\n"
    "  %0 = transpose %m perm=[1, 0] : tensor<2x2xi32>\n"
    "  %1 = reduce %0 combine=add axis=1 : tensor<2xi32>\n"
    "  %v = view_slice %a, %n steps=[2] : buffer<1xf32>\n"
    "  inplace %b, %v combine=sub\n"
    "  %nil = construct Nil : List\n"
    "  %l = construct Cons(%n, %nil) : List\n"
    "  %h = match %l : i64 case Nil {\n"
    "    yield %one\n"
    "  } case Cons(%head: i64, %tail: List) {\n"
    "    yield %head\n"
    "  }\n"
    "  %f = closure %self(%x: i64) : fn(i64) -> (i64) {\n"
    "    %2 = call @helper(%x) : i64\n"
    "    yield %2\n"
    "  }\n"
    "  %s = for %one, %n, %one, %h : i64 do(%i: i64, %acc: i64) {\n"
    "    %3 = apply %f, %acc : i64\n"
    "    yield %3\n"
    "  }\n"
    "  %w = while %s : i64 test(%p: i64) {\n"
    "    %go = lt %p, %n : bool\n"
    "    yield %go, %p\n"
    "  } do(%q: i64) {\n"
    "    yield %n\n"
    "  }\n"
    "  switch %w case 0 {\n"
    "    print %1\n"
    "    yield\n"
    "  } default {\n"
    "    yield\n"
    "  }\n"
    "  return %w, %a\n"
    "}\n"
    "\n"
    "opaque func @helper(%x: i64) -> i64 {\n"
    "  return %x\n"
    "}\n";

static const char *printed(const Case *c) {
  return case_string(&test_arena, c);
}

static void printing_gives_the_text_back(void **state) {
  (void)state;
  Case c = fixture_case(every_form);
  const char *once = printed(&c);
  c = fixture_case(once);
  assert_string_equal(printed(&c), once);
  assert_string_equal(strstr(once, "type List"), strstr(every_form, "type List"));
  fixture_assert_contains(once, "&1 {offset=1 strides=[2]} [2.5, -0.0], (&2 [1], &2, ref(Cons(7");
}

static void a_copy_outlives_its_original(void **state) {
  (void)state;
  Arena first = {0};
  Case c = fixture_case(every_form);
  Case middle = case_copy(&first, &c);
  Case last = case_copy(&test_arena, &middle);
  arena_destroy(&first);
  assert_string_equal(printed(&last), printed(&c));
}

static void cloning_brings_types_and_callees(void **state) {
  (void)state;
  Case c = fixture_case(every_form);
  Module *other = module_new(&test_arena);
  Cloner cloner = cloner_new(c.module, other, &test_arena);
  clone_func(&cloner, module_main(c.module));
  fixture_assert_valid(other);
  assert_int_equal(module_size(other), module_size(c.module));
  fixture_assert_contains(fixture_print(other), "opaque func @helper");
}

static void types_are_inferred_through_recursion(void **state) {
  (void)state;
  Case c =
      fixture_case("func @main(%n: i64) {\n %r = call @odd(%n)\n %t = tuple %r, %n\n return %t\n}\n"
                   "func @odd(%n: i64) {\n %r = call @even(%n)\n return %r\n}\n"
                   "func @even(%n: i64) {\n %c = eq %n, %n\n"
                   " %f = closure %f(%x: i64) {\n %y = const 0.5\n yield %y\n }\n"
                   " %r = if %c {\n %a = call @odd(%n)\n yield %a\n } else {\n"
                   " %b = apply %f, %n\n yield %b\n }\n return %r\n}\n");
  fixture_assert_contains(fixture_print(c.module), "@main(%n: i64) -> tuple<f64, i64> {");
}

static void errors_give_the_place_and_the_cause(void **state) {
  (void)state;
  assert_string_equal(fixture_error("func @main(%a: i64) {\n  %b = ad %a, %a\n}\n"),
                      "test.pir:2:8: unknown op 'ad'; did you mean 'add'?\n"
                      "    %b = ad %a, %a\n"
                      "         ^");
  static const char *const refused[][2] = {
      {"%b = add %a, %c", "2:14: %c is not defined here"},
      {"%a = neg %a", "%a is already defined"},
      {"%b = add %a, %t : i64", "same element type (its operands are i64, tensor<2xf32>)"},
      {"%b = sqrt %a", "does not take this element type"},
      {"%b = neg %a : i32", "not the one that its operands give"},
      {"%b = convert %a", "must be written"},
      {"%b = const 256 : i8", "does not fit in i8"},
      {"%b = const 1e39 : f32", "too large for f32"},
      {"%b = const [1] : tensor<2xi8>", "needs 2 elements"},
      {"%b = const 0 : tensor<99999x99999xi8>", "past the limit"},
      {"%b = reduce %t axis=0", "needs the attribute combine="},
      {"%b = reduce %t combine=sub axis=0", "its combine must be"},
      {"%b = transpose %t perm=[0, 1]", "one entry for each of 1 axes"},
      {"%b = extract %t", "one index for each axis"},
      {"%b = call @mian()", "did you mean 'main'?"},
      {"%b = call @main(%a, %t)", "cannot be inferred"},
      {"yield", "ends with return"},
      {"return\nprint %a", "must be the last op"},
      {"if %a {\n}", "condition must be bool"},
      {"fused {\nprint %a\n}", "only element-wise ops"},
      {"for %a, %a, %a do {\n}", "must be the counter"},
      {"if %a {", "never closed"},
  };
  for (size_t i = 0; i < COUNT_OF(refused); i++)
    fixture_assert_contains(
        fixture_error(arena_printf(
            &test_arena, "func @main(%%a: i64, %%t: tensor<2xf32>) {\n%s\n}\n", refused[i][0])),
        refused[i][1]);
  fixture_assert_contains(fixture_error(""), "no function @main");
  fixture_assert_contains(fixture_error("passfuzz 3\n"), "format version 3");
  fixture_assert_contains(fixture_error("input 1, 2\nfunc @main(%a: i8) {}"), "has 1 parameter");
  fixture_assert_contains(
      fixture_error("input &1 [1], &1 [2]\nfunc @main(%a: buffer<1xi8>, %b: buffer<1xi8>) {}"),
      "disagree");
  fixture_assert_contains(fixture_error("input {strides=[0]} 1\nfunc @main(%a: buffer<2xi8>) {}"),
                          "two elements of the buffer in one place");
}

static void floats_survive_their_text(void **state) {
  (void)state;
  Rng rng = rng_seeded(1);
  for (uint32_t i = 0; i < 30000; i++) {
    Elem elem = ELEM_BF16 + i % 3;
    uint64_t cell = rng_next(&rng) >> (64 - elem_bits(elem));
    Text text = {.arena = &test_arena};
    cell_print(&text, elem, cell);
    Source source = {"number", text_string(&text), text.length};
    Scanner s;
    Diag diag;
    scan_start(&s, &source, &diag);
    assert_true(cells_same(elem, cell_parse(&s, elem), cell));
  }
  // Just above the midpoint of two bf16 values, by less than an f32 can hold.
  assert_int_equal(cell_from_double(ELEM_BF16, 1.00390625 + 1e-12), 0x3f81);
  assert_int_equal(cell_from_double(ELEM_BF16, 1.00390625), 0x3f80);
}

static uint64_t read_with_library(Elem elem, const char *text) {
  return cell_from_double(elem, elem == ELEM_F32 ? strtof(text, NULL) : strtod(text, NULL));
}

// The fast ways to print and read a fraction against the C library's.
static void fractions_agree_with_the_c_library(void **state) {
  (void)state;
  Rng rng = rng_seeded(2);
  const char *wanted = getenv("PASSFUZZ_FRACTIONS");
  for (uint64_t i = 0; i < (wanted ? strtoull(wanted, NULL, 10) : 30000); i++) {
    arena_reset(&test_arena);
    Elem elem = ELEM_BF16 + i % 3;
    double number = (double)(rng_next(&rng) >> rng_below(&rng, 64)) / pow(10, rng_below(&rng, 22));
    char expected[64];
    snprintf(expected, sizeof expected, "%.*f", (int)rng_below(&rng, 19), i % 2 ? number : -number);
    Scanner s;
    scan_start(&s, &(Source){"number", expected, strlen(expected)}, &(Diag){""});
    uint64_t cell = cell_parse(&s, elem);
    assert_int_equal(cell, read_with_library(elem, expected));
    number = cell_to_double(elem, cell);
    if (number == floor(number))
      continue;
    int digits = elem == ELEM_F64 ? 15 : elem == ELEM_F32 ? 6 : 3;
    do
      snprintf(expected, sizeof expected, "%.*g", digits++, number);
    while (read_with_library(elem, expected) != cell);
    Text text = {.arena = &test_arena};
    cell_print(&text, elem, cell);
    assert_string_equal(text_string(&text), expected);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(printing_gives_the_text_back),
      cmocka_unit_test(a_copy_outlives_its_original),
      cmocka_unit_test(cloning_brings_types_and_callees),
      cmocka_unit_test(types_are_inferred_through_recursion),
      cmocka_unit_test(errors_give_the_place_and_the_cause),
      cmocka_unit_test(floats_survive_their_text),
      cmocka_unit_test(fractions_agree_with_the_c_library),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
