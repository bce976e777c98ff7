// The VM against the oracle, in wide batches, over long runs and at its limits.
#include "tests/unit/backend_fixture.h"

#include "harness/backend/reference.h"

#include <stdlib.h>

// A campaign has four lanes, so only this reaches long ranges and dense groups.
static void wide_batches_agree_with_the_oracle(void **state) {
  (void)state;
  const char *wanted = getenv("PASSFUZZ_WIDE_BATCHES");
  const Kernels *builds[] = {kernels_portable(), kernels_best(1), kernels_best(VM_MAX_LANES)};
  for (uint64_t seed = 0; seed < (wanted ? strtoull(wanted, NULL, 10) : 600); seed++) {
    arena_reset(&test_arena);
    Case c = fixture_generated(seed, seed % 20 ? 24 : VM_MAX_LANES);
    for (uint32_t i = 0; i < 60; i++)
      VEC_PUSH(&test_arena, &c.inputs, c.inputs.at[i % 3]);
    fixture_assert_vm_agrees(&c, fixture_lower(c.module, seed % 3 ? STAGES_ALL : seed & STAGES_ALL),
                             builds[seed / 8 % COUNT_OF(builds)]);
  }
}

static void the_reference_agrees_with_the_vm(void **state) {
  (void)state;
  for (uint64_t seed = 0; seed < 800; seed++) {
    arena_reset(&test_arena);
    Case c = fixture_generated(seed, 1);
    const StackProgram *p = fixture_lower(c.module, seed & STAGES_ALL);
    Outcome expected;
    reference_run(&test_arena, p, c.inputs.at, TEST_FUEL, &expected);
    fixture_assert_same(&expected, fixture_run_vm(p, &c.inputs, (VmOptions){.fuel = TEST_FUEL}));
  }
}

static void check(const char *text) {
  Case c = fixture_case(text);
  fixture_assert_vm_agrees(&c, fixture_lower(c.module, STAGES_ALL), kernels_best(VM_MAX_LANES));
  fixture_assert_vm_agrees(&c, fixture_lower(c.module, 0), kernels_portable());
  c.inputs.count = 1;
  fixture_assert_vm_agrees(&c, fixture_lower(c.module, STAGES_ALL), kernels_best(VM_MAX_LANES));
}

// Each line of `inputs` is run for the numbers below `count`, which stand for its # signs.
static void check_lanes(const char *inputs, uint32_t count, const char *program) {
  Text text = {.arena = &test_arena};
  for (uint32_t i = 0; i < count; i++)
    for (const char *at = inputs; *at; at++)
      if (*at == '#')
        text_add_uint(&text, i);
      else
        text_add_char(&text, *at);
  text_add(&text, program);
  check(text_string(&text));
}

// Ranges part deep in a recursion, at a match and a closure's call, and wait while others collect.
static void ranges_keep_their_stacks_when_they_part(void **state) {
  (void)state;
  check_lanes("input #\n", 300,
              "type Pick = Few(i64) | Many(tensor<900xi64>) | Neither\n"
              "func @main(%n: i64) {\n %depth = const 9\n %r = call @down(%depth, %n)\n"
              " return %r\n}\n"
              "func @down(%depth: i64, %n: i64) -> i64 {\n %zero = const 0\n %one = const 1\n"
              " %mine = ref_new %n\n %high = shr %n, %depth\n %three = const 3\n"
              " %way = and %high, %three\n"
              " %pick, %f = switch %way case 0 {\n  %p = construct Few(%n)\n"
              "  %g = closure(%x: i64) {\n   %y = add %x, %depth\n   yield %y\n  }\n"
              "  yield %p, %g\n"
              " } case 1 {\n  %t = broadcast %n : tensor<900xi64>\n  %p = construct Many(%t)\n"
              "  %g = closure(%x: i64) {\n   ref_write %mine, %x\n   yield %n\n  }\n"
              "  yield %p, %g\n"
              " } default {\n  %p = construct Neither\n"
              "  %g = closure(%x: i64) {\n   yield %x\n  }\n  yield %p, %g\n }\n"
              " %more = gt %depth, %zero\n"
              " %below = if %more {\n  %less = sub %depth, %one\n  %r = call @down(%less, %n)\n"
              "  yield %r\n } else {\n  yield %n\n }\n"
              " %held = match %pick case Few(%x: i64) {\n  yield %x\n"
              " } case Many(%t: tensor<900xi64>) {\n  %x = extract %t, %n\n  yield %x\n"
              " } case Neither {\n  yield %one\n }\n"
              " %a = apply %f, %below\n %b = ref_read %mine\n %c = mul %a, %b\n"
              " %d = add %c, %held\n return %d\n}\n");
}

// More ways than a group is parted into at once, at a switch and at the returns from its arms.
static void a_group_may_go_many_ways(void **state) {
  (void)state;
  Text text = {.arena = &test_arena};
  text_add(&text, "func @twice(%x: i64) {\n %y = add %x, %x\n return %y\n}\n"
                  "func @main(%n: i64) {\n %arms = const 31\n %way = rem %n, %arms\n"
                  " %r = switch %way");
  for (int arm = 0; arm < 30; arm++)
    text_printf(&text,
                " case %d {\n %%k = const %d\n %%x = call @twice(%%n)\n"
                " %%y = mul %%x, %%k\n yield %%y\n }",
                arm, arm + 2);
  text_add(&text, " default {\n yield %n\n }\n return %r\n}\n");
  check_lanes("input #\n", 100, text_string(&text));
}

// Lanes take turns at sharing a storage, at each layout, and at each offset of a view.
static void buffers_lie_differently_in_each_lane(void **state) {
  (void)state;
  check_lanes("input 0, [[#, 2], [3, 4]], [5, 6]\n"
              "input 0, {offset=1 strides=[1, 3]} [[#, 2], [3, 4]], [5, #]\n"
              "input #, &1 [[1, 2], [3, #]], &1 {offset=1 strides=[2]} [2, #]\n",
              40,
              "func @main(%i: i64, %m: buffer<2x2xi64>, %v: buffer<2xi64>) {\n"
              " %one = const 1\n %k = and %i, %one\n %column = view_index %m, %k axis=1\n"
              " inplace %column, %v combine=add\n %flat = view_reshape %m : buffer<4xi64>\n"
              " store %flat, %i, %k\n copy_into %m, %v\n return %column, %flat\n}\n");
}

// Megabytes of garbage are made while every kind of object is held, on stacks and in cycles.
static void objects_survive_collections(void **state) {
  (void)state;
  check("input 40, &1 [1, 2], &1 {offset=1} [2, 3]\n"
        "input 3, [1, 2], [3, 4]\n"
        "input 90, [1, 2], [3, 4]\n"
        "type Chain = End | Link(tensor<2xi64>, ref<Chain>)\n"
        "func @main(%n: i64, %a: buffer<2xi64>, %b: buffer<2xi64>) {\n"
        " %end = construct End\n %ring = ref_new %end\n %t = const [5, 6] : tensor<2xi64>\n"
        " %link = construct Link(%t, %ring)\n ref_write %ring, %link\n"
        " %views = list %b\n"
        " %bump = closure(%x: i64) {\n  inplace %a, %x combine=add\n"
        "  %v = view_slice %a, %x steps=[1] : buffer<1xi64>\n"
        "  %w = broadcast %v : buffer<2xi64>\n  list_append %views, %w\n"
        "  %now = to_tensor %a\n  yield %now\n }\n"
        " %sum = call @descend(%n, %bump)\n"
        " return %sum, %views, %ring, %a\n}\n"
        "func @descend(%n: i64, %f: fn(i64) -> (tensor<2xi64>)) -> tensor<2xi64> {\n"
        " %one = const 1\n %mine = apply %f, %n\n %more = gt %n, %one\n"
        " %waste = alloc %n : buffer<4000xi64>\n %x = load %waste, %n\n print %x\n"
        " %r = if %more {\n  %less = sub %n, %one\n  %theirs = call @descend(%less, %f)\n"
        "  %both = add %mine, %theirs\n  yield %both\n } else {\n  yield %mine\n }\n"
        " return %r\n}\n");
}

static void a_tensor_that_is_still_held_is_not_overwritten(void **state) {
  (void)state;
  check("input [1, 2], ([3, 4], 0), 3\ninput [1, 2], ([3, 4], 0), 0\n"
        "func @main(%a: tensor<2xi8>, %pair: tuple<tensor<2xi8>, i8>, %n: i64) {\n"
        " %zero = const 0\n %one = const 1\n %nine = const 9 : i8\n"
        " %k = const 7 : tensor<2xi8>\n %inner = project %pair index=0\n"
        " %made = neg %a\n %box = ref_new %made\n"
        " %r0, %r1, %r2, %r3 = for %zero, %n, %one, %a, %k, %inner, %made do(%i: i64,"
        " %p: tensor<2xi8>, %q: tensor<2xi8>, %r: tensor<2xi8>, %s: tensor<2xi8>) {\n"
        "  %p1 = insert %p, %nine, %i\n  %q1 = add %q, %nine\n  %r1 = mul %r, %r\n  %s1 = not %s\n"
        "  yield %q1, %q1, %s1, %r1\n }\n"
        " return %r0, %r1, %r2, %r3, %a, %k, %pair, %box\n}\n");
}

// 700 cells take three strips, and the ops have three shapes between them.
static void a_fused_region_runs_in_strips(void **state) {
  (void)state;
  check("input 2.5\ninput -1\n"
        "func @main(%x: f32) {\n %a = rand : tensor<7x100xf32>\n %row = rand : tensor<100xf32>\n"
        " %joined, %kept = fused {\n  %wide = mul %a, %x\n  %root = sqrt %row\n"
        "  %half = const 0.5 : tensor<7x100xf32>\n  %sum = add %wide, %root\n  %y = neg %x\n"
        "  %big = gt %sum, %half\n  %pick = select %big, %sum, %y\n"
        "  %both = concat %pick, %a axis=1\n  yield %both, %wide\n }\n"
        " return %joined, %kept\n}\n");
}

static const char ways_to_end[] =
    "func @main(%how: i64) -> i64 {\n"
    " %r = switch %how case 0 {\n  yield %how\n"
    " } case 1 {\n  %no = const false\n  assert %no code=7\n  yield %how\n"
    " } case 2 {\n  %l = list %how\n  %x = list_get %l, %how\n  yield %x\n"
    " } case 3 {\n  %again = call @main(%how)\n  yield %again\n"
    " } case 4 {\n  %deep = call @main(%how)\n  %x = neg %deep\n  yield %x\n"
    " } default {\n  %l = list : list<buffer<1000000xi64>>\n  %yes = const true\n"
    "  while test {\n   yield %yes\n  } do {\n   %b = alloc %how : buffer<1000000xi64>\n"
    "   list_append %l, %b\n  }\n  yield %how\n }\n"
    " return %r\n}\n";

static void check_ends(const uint32_t *ways, uint32_t way_count, uint32_t lanes, uint64_t fuel) {
  static const RunEnd ends[] = {END_RETURNED,    END_ASSERT,   END_LIST_INDEX,
                                END_OUT_OF_FUEL, END_TOO_DEEP, END_OUT_OF_MEMORY};
  Text text = {.arena = &test_arena};
  for (uint32_t i = 0; i < lanes; i++)
    text_printf(&text, "input %u\n", ways[i % way_count]);
  text_add(&text, ways_to_end);
  Case c = fixture_case(text_string(&text));
  const Outcome *outcomes =
      fixture_run_vm(fixture_lower(c.module, STAGES_ALL), &c.inputs, (VmOptions){.fuel = fuel});
  for (uint32_t i = 0; i < lanes; i++) {
    assert_int_equal(outcomes[i].end, ends[ways[i % way_count]]);
    assert_int_equal(outcomes[i].assert_code, outcomes[i].end == END_ASSERT ? 7 : 0);
  }
}

static void a_trap_or_a_limit_ends_its_own_lane(void **state) {
  (void)state;
  check_ends((uint32_t[]){3, 0, 1, 2}, 4, 9, 5000);
  check_ends((uint32_t[]){3, 0, 1, 2}, 4, 2 * VM_MAX_LANES + 5, 5000);
  check_ends((uint32_t[]){4, 0, 1}, 3, 3, TEST_FUEL);
  check_ends((uint32_t[]){0, 5, 2}, 3, 3, TEST_FUEL);
}

// Stacks this deep for all lanes at once would pass the memory of a batch.
static void deep_lanes_run_again_in_smaller_batches(void **state) {
  (void)state;
  Text text = {.arena = &test_arena};
  for (uint32_t i = 0; i < 300; i++)
    text_printf(&text, "input %u\n", i % 100 ? i : 100000 + i);
  text_add(&text, "func @main(%n: i64) -> i64 {\n %one = const 1\n %more = gt %n, %one\n"
                  " %r = if %more {\n  %less = sub %n, %one\n  %rest = call @main(%less)\n"
                  "  %sum = add %rest, %n\n  yield %sum\n } else {\n  print %n\n  yield %n\n }\n"
                  " return %r\n}\n");
  Case c = fixture_case(text_string(&text));
  fixture_assert_vm_agrees(&c, fixture_lower(c.module, STAGES_ALL), kernels_best(VM_MAX_LANES));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(wide_batches_agree_with_the_oracle),
      cmocka_unit_test(the_reference_agrees_with_the_vm),
      cmocka_unit_test(ranges_keep_their_stacks_when_they_part),
      cmocka_unit_test(a_group_may_go_many_ways),
      cmocka_unit_test(buffers_lie_differently_in_each_lane),
      cmocka_unit_test(objects_survive_collections),
      cmocka_unit_test(a_tensor_that_is_still_held_is_not_overwritten),
      cmocka_unit_test(a_fused_region_runs_in_strips),
      cmocka_unit_test(a_trap_or_a_limit_ends_its_own_lane),
      cmocka_unit_test(deep_lanes_run_again_in_smaller_batches),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
