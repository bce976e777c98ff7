// The generator reaches the rare kinds of program on which careless passes go wrong.
#include "harness/gen/gen.h"
#include "src/passes/shared/rewriter.h"
#include "tests/unit/fixture.h"
#include "tests/unit/wide_profiles.h"

typedef bool Shows(const Module *m, const Op *op);

static const Op *maker_of(const Module *m, const Op *op, uint32_t operand) {
  return ir_op(m, value_op(m, op->operands[operand]));
}

static bool is_wide_concat(const Module *m, const Op *op) {
  uint32_t parts = 0;
  for (uint32_t i = 0; op->kind == OP_CONCAT && i < op->operand_count; i++)
    parts += maker_of(m, op, i)->kind == OP_CONCAT ? maker_of(m, op, i)->operand_count : 1;
  return parts > 32;
}

static bool is_wide_control(const Module *m, const Op *op) {
  (void)m;
  return op->result_count > 32;
}

static bool is_deep(const Module *m, const Op *op) {
  return region_depth(m, op->parent) > 32;
}

static bool is_large(const Module *m, const Op *op) {
  return op->result_count && value_type(m, op->results[0])->cell_count > 1024;
}

static bool carries_a_much_used_value(const Module *m, const Op *op) {
  const Region *body = op->kind == OP_FOR ? ir_region(m, op->regions[0]) : NULL;
  return body && body->param_count > 1 && value_use_count(m, body->params[1]) > 32;
}

static bool recurs_in_a_second_arm(const Module *m, const Op *op) {
  const Op *owner = ir_op(m, ir_region(m, op->parent)->owner);
  return op->kind == OP_CALL && op->attrs.callee == region_func(m, op->parent) &&
         owner->kind == OP_IF && owner->regions[1] == op->parent;
}

static bool is_empty_range_with_longest_step(const Module *m, const Op *op) {
  int64_t lower = 0, upper = 0, step = 0;
  return op->kind == OP_FOR && value_as_int(m, op->operands[0], &lower) &&
         value_as_int(m, op->operands[1], &upper) && value_as_int(m, op->operands[2], &step) &&
         lower == upper && step == INT64_MAX;
}

static bool is_sum_of_unlike_products(const Module *m, const Op *op) {
  return op->kind == OP_ADD && maker_of(m, op, 0)->kind == OP_MATMUL &&
         maker_of(m, op, 1)->kind == OP_MATMUL &&
         value_type_id(m, op->operands[0]) != value_type_id(m, op->operands[1]);
}

static bool is_part_of_a_tuple(const Module *m, const Op *op) {
  if (op->kind != OP_TUPLE || !op->operand_count)
    return false;
  for (uint32_t i = 0; i < op->operand_count; i++) {
    const Op *item = maker_of(m, op, i);
    if (item->kind != OP_PROJECT || item->attrs.index != i ||
        value_type(m, item->operands[0])->member_count <= op->operand_count)
      return false;
  }
  return true;
}

static bool writes_an_item_of_a_parameter(const Module *m, const Op *op) {
  FuncId func = region_func(m, op->parent);
  return kind_has(op->kind, TRAIT_WRITES) && func != module_main(m) &&
         kind_has(maker_of(m, op, 0)->kind, TRAIT_EXTRACTS) &&
         !value_op(m, maker_of(m, op, 0)->operands[0]);
}

enum { OUTSIZE_KINDS = 4 };
static Shows *const kinds[] = {is_wide_concat,
                               is_wide_control,
                               is_deep,
                               is_large,
                               carries_a_much_used_value,
                               recurs_in_a_second_arm,
                               is_empty_range_with_longest_step,
                               is_sum_of_unlike_products,
                               is_part_of_a_tuple,
                               writes_an_item_of_a_parameter};

static void count_kinds(const Profile *profile, uint32_t programs, uint32_t counts[]) {
  for (uint64_t seed = 0; seed < programs; seed++) {
    arena_reset(&test_arena);
    const Module *m = wide_case(&test_arena, profile, seed, DEFAULT_PROGRAM_SIZE).module;
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
      bool shows = false;
      for (OpId id = 1; id < ir_op_limit(m) && !shows; id++)
        shows = !op_is_erased(m, id) && kinds[kind](m, ir_op(m, id));
      counts[kind] += shows;
    }
  }
}

static void each_rare_kind_is_made(void **state) {
  (void)state;
  uint32_t counts[COUNT_OF(kinds)] = {0};
  count_kinds(&(Profile){0}, 6000, counts);
  for (size_t kind = 0; kind < COUNT_OF(kinds); kind++)
    if (counts[kind] < 3)
      fail_msg("kind %zu is in only %u programs", kind, counts[kind]);
}

static void outsize_parts_can_be_switched_off(void **state) {
  (void)state;
  uint32_t counts[COUNT_OF(kinds)] = {0};
  count_kinds(&(Profile){.feature_off[FEATURE_OUTSIZE] = true}, 1500, counts);
  for (size_t kind = 0; kind < OUTSIZE_KINDS; kind++)
    assert_int_equal(counts[kind], 0);
}

static void outsize_parts_suit_any_profile(void **state) {
  (void)state;
  uint32_t judged = 0, programs = 2000;
  for (uint64_t seed = 0; seed < programs; seed++) {
    Profile profile = wide_random_profile(seed);
    profile.feature_off[FEATURE_OUTSIZE] = false;
    profile.feature_favoured[FEATURE_OUTSIZE] = true;
    arena_reset(&test_arena);
    Case c = wide_case(&test_arena, &profile, seed, 40);
    Outcome outcome;
    judged += wide_run(&c, 0, &profile, &outcome);
  }
  assert_in_range(100 * judged / programs, 95, 100);
}

static void hints_become_constants(void **state) {
  (void)state;
  const uint64_t hint = 0x123456789abc;
  uint32_t count = 0;
  for (uint64_t seed = 0; seed < 100; seed++) {
    arena_reset(&test_arena);
    Case c = wide_case(&test_arena, &(Profile){.hints = &hint, .hint_count = 1}, seed, 100);
    count += strstr(case_string(&test_arena, &c), "const 20015998343868 : i64") != NULL;
  }
  assert_in_range(count, 5, 100);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_rare_kind_is_made),
      cmocka_unit_test(outsize_parts_can_be_switched_off),
      cmocka_unit_test(outsize_parts_suit_any_profile),
      cmocka_unit_test(hints_become_constants),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
