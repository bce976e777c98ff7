// The reducer on the wider language. With a number as its argument, it reduces so many programs
// for each op.
#include "harness/reduce/reduce.h"
#include "tests/unit/fixture.h"
#include "tests/unit/wide_profiles.h"

#include <stdlib.h>

static uint32_t programs_per_op = 4;
static Profile profile;

typedef struct Wanted {
  bool (*holds)(const struct Wanted *wanted, const Case *c);
  OpKind kind;
} Wanted;

static bool has_op(const Wanted *wanted, const Case *c) {
  return count_ops(c->module, wanted->kind);
}

static bool is_defined(const Case *c) {
  Profile strict = profile;
  strict.liberties = 0;
  for (uint32_t i = 0; i < c->inputs.count; i++) {
    Outcome outcome;
    wide_run(c, i, &strict, &outcome);
    if (outcome.end == END_UNDEFINED ||
        (outcome_finished(&outcome) && outcome.hazards & profile.avoided & ~HAZARD_LIBRARY_MATH))
      return false;
  }
  return true;
}

// The judge does not ask for a defined case, and must get no other.
static void judge(void *context, const Case *candidates, uint32_t count, bool *interesting) {
  const Wanted *wanted = context;
  for (uint32_t i = 0; i < count; i++) {
    ArenaMark mark = arena_mark(&test_arena);
    const char *text = case_string(&test_arena, &candidates[i]);
    Case c = fixture_case(text);
    if (!is_defined(&c))
      fail_msg("undefined:\n%s", text);
    interesting[i] = wanted->holds(wanted, &c);
    arena_release(&test_arena, mark);
  }
}

static Case reduce(Arena *arena, const Case *c, Wanted wanted, uint32_t batch_size) {
  return reduce_case(arena, c, &(Judge){&wanted, judge, batch_size, .profile = &profile},
                     &(ReduceLimits){0}, NULL);
}

static Flags flags_in(const Module *m) {
  Flags flags = 0;
  for (OpId op = 1; op < ir_op_limit(m); op++)
    flags |= op_is_erased(m, op) ? 0 : ir_op(m, op)->attrs.flags;
  return flags;
}

static void each_wide_op_is_left_nearly_alone(void **state) {
  (void)state;
  Arena arena = {0};
  uint32_t total = 0, small = 0, plain = 0;
  uint64_t seed = 0;
  for (OpKind kind = OP_ATAN2; kind < OP_KIND_COUNT; kind++)
    for (uint32_t done = 0; done < programs_per_op; seed++, arena_reset(&arena)) {
      Case c = wide_case(&arena, &profile, seed, 40);
      if (!count_ops(c.module, kind) || !is_defined(&c))
        continue;
      Case reduced = reduce(&arena, &c, (Wanted){has_op, kind}, seed % 4 ? 1 : 16);
      const char *text = case_string(&arena, &reduced);
      assert_true(count_ops(reduced.module, kind));
      assert_int_equal(flags_in(reduced.module), 0);
      small += module_size(reduced.module) <= 5;
      plain += !strchr(text, '?') && !strstr(text, "index") && !strstr(text, "x1x1x1x");
      total++;
      done++;
    }
  arena_destroy(&arena);
  assert_in_range(100 * small / total, 95, 100);
  assert_in_range(100 * plain / total, 85, 100);
}

static const char *reduced_text(const char *text, Wanted wanted) {
  Arena arena = {0};
  Case c = fixture_case(text), reduced = reduce(&arena, &c, wanted, 1);
  text = case_string(&test_arena, &reduced);
  arena_destroy(&arena);
  return text;
}

static bool gives_poison(const Wanted *wanted, const Case *c) {
  Outcome outcome;
  return has_op(wanted, c) && wide_run(c, 0, &profile, &outcome) && outcome.result_count &&
         shape_cells(outcome.results[0]->kind ? &outcome.results[0]->shape : &(Shape){0}) &&
         datum_element(outcome.results[0], 0).mark == MARK_POISON;
}

static void only_the_flag_that_matters_stays(void **state) {
  (void)state;
  const char *text = reduced_text("input [[[[[-1, 5, 6]]]]]\n"
                                  "func @main(%a: tensor<1x1x1x1x?xi13>) {\n"
                                  "  %b = mul %a, %a flags=[nsw]\n"
                                  "  %c = add %b, %a flags=[nsw, nuw]\n"
                                  "  return %c\n}\n",
                                  (Wanted){gives_poison, OP_ADD});
  fixture_assert_contains(text, "flags=[nuw] : i");
  assert_null(strstr(text, "i13"));
}

static bool has_library_call(const Wanted *wanted, const Case *c) {
  return count_ops(c->module, OP_SOFTMAX) || has_op(wanted, c);
}

static void a_composite_gives_way_to_the_part_that_matters(void **state) {
  (void)state;
  const char *program = "input [[1.0, 2.0], [3.0, 4.0]]\nfunc @main(%a: tensor<2x2xf32>) {\n"
                        "  %b = softmax %a axis=1\n  return %b\n}\n";
  const char *text = reduced_text(program, (Wanted){has_library_call, OP_EXP});
  assert_null(strstr(text, "softmax"));
  fixture_assert_contains(text, "exp");
  fixture_assert_contains(reduced_text(program, (Wanted){has_op, OP_SOFTMAX}), "tensor<1xf32>");
}

static bool prints_twice(const Wanted *wanted, const Case *c) {
  Outcome outcome;
  return count_ops(c->module, wanted->kind) == 1 && wide_run(c, 0, &profile, &outcome) &&
         outcome.trace.count >= 2;
}

static void a_graph_keeps_only_its_loop(void **state) {
  (void)state;
  Case c = fixture_case(reduced_text(
      "input 3, true\nfunc @main(%n: i64, %c: bool) {\n"
      "  %zero = const 0\n  %one = const 1\n"
      "  %r = blocks %n, %one : i64 block 0(%a: i64, %x: i64) {\n"
      "    jump_if %c, %a, %x block=2\n    jump %a, %a block=1\n"
      "  } block 1(%b: i64, %y: i64) {\n    print %one\n    jump %b, %y block=2\n"
      "  } block 2(%d: i64, %z: i64) {\n    %less = sub %d, %one\n    jump %less, %z block=3\n"
      "  } block 3(%e: i64, %w: i64) {\n    %more = gt %e, %zero\n"
      "    jump_if %more, %e, %w block=1\n    jump %w block=4\n"
      "  } block 4(%v: i64) {\n    yield %v\n  }\n  return %r\n}\n",
      (Wanted){prints_twice, OP_PRINT}));
  for (OpId id = 1; id < ir_op_limit(c.module); id++)
    assert_in_range(ir_op(c.module, id)->region_count, 0, 2);
  assert_in_range(module_size(c.module), 4, 8);
}

int main(int argc, char **argv) {
  if (argc > 1)
    programs_per_op = (uint32_t)strtoul(argv[1], NULL, 10);
  profile = wide_strict_profile();
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_wide_op_is_left_nearly_alone),
      cmocka_unit_test(only_the_flag_that_matters_stays),
      cmocka_unit_test(a_composite_gives_way_to_the_part_that_matters),
      cmocka_unit_test(a_graph_keeps_only_its_loop),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
