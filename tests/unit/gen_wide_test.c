// The generator in the wider language: its programs are valid and defined, hold every part that
// the profile has and no other, and stay worth judging.
#include "harness/gen/range.h"
#include "oracle/compare.h"
#include "src/ir/clone.h"
#include "src/ir/edit.h"
#include "tests/unit/fixture.h"
#include "tests/unit/wide_profiles.h"

enum { SIZE = 60 };

static Case generate(const Profile *profile, uint64_t seed) {
  arena_reset(&test_arena);
  return wide_case(&test_arena, profile, seed, SIZE);
}

typedef struct Runs {
  uint32_t inputs, judged;
  uint64_t cells, poison, unknown, bounded; // among the results
} Runs;

static void count_marks(const Datum *result, Runs *runs) {
  uint32_t count = result->kind == TYPE_SCALAR   ? 1
                   : result->kind <= TYPE_BUFFER ? shape_cells(&result->shape)
                                                 : 0;
  for (uint32_t i = 0; i < count; i++) {
    Mark mark = datum_element(result, i).mark;
    runs->cells++;
    runs->poison += mark == MARK_POISON;
    runs->unknown += mark == MARK_UNKNOWN;
    runs->bounded += mark_bound(mark) && mark_bound(mark)->radius > 0;
  }
}

static void run_inputs(const Case *c, const Profile *profile, uint64_t seed, Runs *runs) {
  for (uint32_t i = 0; i < c->inputs.count; i++) {
    Outcome outcome;
    runs->inputs++;
    runs->judged += wide_run(c, i, profile, &outcome);
    if (outcome.end == END_UNDEFINED ? outcome.cause != HAZARD_INDEX_UNDECIDED
                                     : !outcome_finished(&outcome) || outcome.hazards & HAZARD_LEAK)
      fail_msg("seed %u ends with %d, %s", (uint32_t)seed, outcome.end, hazard_name(outcome.cause));
    for (uint32_t k = 0; outcome.end == END_RETURNED && k < outcome.result_count; k++)
      count_marks(outcome.results[k], runs);
  }
}

// What a program holds.
typedef struct Parts {
  bool ops[OP_KIND_COUNT], features[FEATURE_COUNT];
  ElemSet elems;
  Flags flags;
} Parts;

// Whether a block that a jump leads back to can be passed by on the way to that jump.
static bool is_irreducible(const Module *m, const Op *blocks) {
  for (uint32_t head = 1; head < blocks->region_count; head++) {
    uint32_t reached = 1; // without entering the head; blocks jump forward in order
    for (uint32_t block = 0; block < blocks->region_count; block++)
      FOR_OPS(id, m, blocks->regions[block]) {
        const Op *op = ir_op(m, id);
        if (op_table[op->kind].rule != RULE_JUMP || block == head || !(reached >> block & 1))
          continue;
        if (op->attrs.block == head && block > head)
          return true;
        reached |= 1U << op->attrs.block;
      }
  }
  return false;
}

static void note_op(const Module *m, const Op *op, Parts *parts) {
  parts->ops[op->kind] = true;
  parts->flags |= op->attrs.flags;
  Elem result = value_type(m, op->result_count ? op->results[0] : 0)->elem;
  if (op->kind == OP_CONV || op->kind == OP_BATCH_MATMUL)
    parts->features[FEATURE_MIXED_PRODUCTS] |= value_type(m, op->operands[0])->elem != result;
  if (op->kind == OP_VIEW_AT) {
    const Op *address = ir_op(m, value_op(m, op->operands[0]));
    address = address->kind == OP_ADD ? ir_op(m, value_op(m, address->operands[0])) : address;
    parts->features[FEATURE_BYTE_VIEWS] |= value_type(m, address->operands[0])->elem != result;
    for (uint32_t i = 1; i < op->operand_count; i++) {
      const Op *stride = value_op_if(m, op->operands[i], OP_CONST);
      parts->features[FEATURE_REVERSED_VIEWS] |= stride && (int64_t)stride->attrs.cell < 0;
    }
  }
  parts->features[FEATURE_IRREDUCIBLE] |= op->kind == OP_BLOCKS && is_irreducible(m, op);
  parts->features[FEATURE_POISON] |= op->kind == OP_POISON;
}

static Parts parts_of(const Case *c) {
  const Module *m = c->module;
  Parts parts = {0};
  for (OpId id = 1; id < ir_op_limit(m); id++)
    note_op(m, ir_op(m, id), &parts);
  for (ValueId value = 1; value < ir_value_limit(m); value++) {
    const Type *type = value_type(m, value);
    bool is_param =
        !value_op(m, value) && value_region(m, value) == ir_func(m, module_main(m))->body;
    parts.elems |= ELEM_SET(type->elem) & ELEMS_ALL;
    parts.features[FEATURE_RANK_ZERO] |= type_is_array(type) && !type->shape.rank;
    parts.features[FEATURE_HIGH_RANKS] |= type->shape.rank > BASIC_MAX_RANK;
    parts.features[FEATURE_EMPTY_AXES] |= type_is_array(type) && !shape_cells(&type->shape);
    parts.features[FEATURE_DYNAMIC_SHAPES] |= type->dynamic_count > 0;
    parts.features[FEATURE_DYNAMIC_SIGNATURE] |= type->dynamic_count && is_param;
    if (type->dynamic_count && is_param)
      parts.features[FEATURE_VARYING_SIZES] |=
          !shapes_equal(&c->inputs.at[0].arguments[value_index(m, value)]->shape,
                        &c->inputs.at[1].arguments[value_index(m, value)]->shape);
  }
  return parts;
}

static void every_part_comes_and_is_defined(void **state) {
  (void)state;
  enum { PROGRAMS = 4000, LEAST = 10 };
  Profile profile = wide_strict_profile();
  uint32_t ops[OP_KIND_COUNT] = {0}, features[FEATURE_COUNT] = {0}, flags[FLAG_COUNT] = {0};
  uint32_t results = 0, unused = 0;
  ElemSet elems = ELEMS_NONE;
  Runs runs = {0};
  for (uint64_t seed = 0; seed < PROGRAMS; seed++) {
    Case c = generate(&profile, seed);
    Parts parts = parts_of(&c);
    for (OpKind kind = 0; kind < OP_KIND_COUNT; kind++)
      ops[kind] += parts.ops[kind];
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
      features[feature] += parts.features[feature];
    for (FlagIndex flag = 0; flag < FLAG_COUNT; flag++)
      flags[flag] += parts.flags >> flag & 1;
    elems |= parts.elems;
    for (OpId id = 1; id < ir_op_limit(c.module); id++) {
      results += ir_op(c.module, id)->result_count > 0;
      unused += ir_op(c.module, id)->result_count && op_results_unused(c.module, id);
    }
    run_inputs(&c, &profile, seed, &runs);
  }
  for (OpKind kind = 0; kind < OP_KIND_COUNT; kind++)
    if (ops[kind] < LEAST)
      fail_msg("%s is in only %u programs", op_table[kind].name, ops[kind]);
  for (Feature feature = (Feature)FEATURE_BASIC_COUNT; feature < FEATURE_ROUNDING; feature++)
    assert_in_range(features[feature], LEAST, PROGRAMS / 2);
  for (FlagIndex flag = 0; flag < FLAG_COUNT; flag++)
    assert_in_range(flags[flag], LEAST, PROGRAMS / 2);
  // Each unusual width comes in only a few of these programs, so one or two may be missing.
  uint32_t missing = 0;
  for (ElemSet rest = ELEMS_ALL & ~elems; rest; rest &= rest - 1)
    missing++;
  assert_true((elems | ELEMS_ODD) == ELEMS_ALL);
  assert_in_range(missing, 0, 2);
  assert_in_range(100 * unused / results, 2, 15);
  assert_in_range(100 * runs.judged / runs.inputs, 98, 100);
  assert_in_range(1000 * runs.poison / runs.cells, 2, 40);
  assert_in_range(1000 * runs.unknown / runs.cells, 0, 10);
}

static void any_wide_profile_is_obeyed(void **state) {
  (void)state;
  Runs runs = {0};
  for (uint64_t seed = 0; seed < 5000; seed++) {
    Profile profile = wide_random_profile(seed);
    Case c = generate(&profile, seed);
    Parts parts = parts_of(&c);
    for (OpKind kind = 0; kind < OP_KIND_COUNT; kind++)
      if (parts.ops[kind] && !profile_has_op(&profile, kind))
        fail_msg("seed %u has %s", (uint32_t)seed, op_table[kind].name);
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
      if (parts.features[feature] && !profile_has(&profile, feature))
        fail_msg("seed %u has feature %d", (uint32_t)seed, feature);
    for (OpId id = 1; id < ir_op_limit(c.module); id++) {
      const Op *op = ir_op(c.module, id);
      const Type *first = value_type(c.module, op->operands[0]);
      if ((kind_is_arithmetic(op->kind) || (kind_is_composite(op->kind) && op->kind != OP_IOTA)) &&
          !profile_allows(&profile, op->kind, first->kind, first->elem))
        fail_msg("seed %u has a refused %s", (uint32_t)seed, op_table[op->kind].name);
    }
    for (ValueId value = 1; profile.refuses && value < ir_value_limit(c.module); value++) {
      const Type *type = value_type(c.module, value);
      if (type_is_array(type) && profile.refuses(OP_CONST, type->kind, type->elem))
        fail_msg("seed %u has a refused type", (uint32_t)seed);
    }
    assert_false(parts.flags & ~profile_flags(&profile));
    assert_false(parts.elems & ~profile_elems(&profile));
    run_inputs(&c, &profile, seed, &runs);
  }
  assert_in_range(100 * runs.judged / runs.inputs, 96, 100);
}

static void a_plain_profile_stays_basic(void **state) {
  (void)state;
  for (uint64_t seed = 0; seed < 500; seed++)
    assert_null(module_wide_part(generate(&(Profile){.liberties = LIBERTY_LIBRARY}, seed).module,
                                 &test_arena));
}

static void wide_cases_survive_printing(void **state) {
  (void)state;
  Profile profile = wide_strict_profile();
  for (uint64_t seed = 0; seed < 400; seed++) {
    Case c = generate(&profile, seed);
    const char *text = case_string(&test_arena, &c);
    Case again = fixture_case(text);
    assert_string_equal(case_string(&test_arena, &again), text);
  }
}

static void flags_hold_without_poison(void **state) {
  (void)state;
  Profile profile = wide_strict_profile();
  profile.feature_off[FEATURE_POISON] = profile.feature_off[FEATURE_VARYING_SIZES] = true;
  Runs runs = {0};
  uint32_t flagged = 0;
  for (uint64_t seed = 0; seed < 2000; seed++) {
    Case c = generate(&profile, seed);
    flagged += (parts_of(&c).flags & FLAGS_OF_INTS) != 0;
    run_inputs(&c, &profile, seed, &runs);
  }
  assert_int_equal(runs.poison, 0);
  assert_in_range(flagged, 200, 1000);
}

// As a wrong pass would.
static bool is_broken_by_nsw(const Case *c, const Profile *profile, OpKind kind) {
  Case flagged = case_copy(&test_arena, c);
  for (OpId id = 1; id < ir_op_limit(c->module); id++) {
    const Op *op = ir_op(c->module, id);
    if (op->kind == kind && op_allowed_flags(c->module, op) & FLAG_NSW)
      op_set_kind(flagged.module, id, kind, &(Attrs){.flags = op->attrs.flags | FLAG_NSW});
  }
  for (uint32_t i = 0; i < c->inputs.count; i++) {
    Outcome expected, actual;
    if (wide_run(c, i, profile, &expected) &&
        (!wide_run(&flagged, i, profile, &actual) ||
         outcomes_compare(&test_scratch, &expected, &actual, NULL) != DIFFERENCE_NONE))
      return true;
  }
  return false;
}

static void plain_arithmetic_overflows_often(void **state) {
  (void)state;
  static const OpKind kinds[] = {OP_ADD, OP_SUB, OP_MUL, OP_SHL};
  Profile profile = wide_strict_profile();
  for (size_t i = 0; i < COUNT_OF(kinds); i++) {
    uint32_t caught = 0;
    for (uint64_t seed = 0; seed < 400; seed++) {
      Case c = generate(&profile, seed);
      caught += is_broken_by_nsw(&c, &profile, kinds[i]);
    }
    // At this rate, 200 programs miss it once in 25,000 times.
    assert_in_range(caught, 20, 400);
  }
}

static void most_programs_are_exact(void **state) {
  (void)state;
  Profile profile = wide_array_profile();
  Runs runs = {0};
  uint32_t rounding = 0;
  for (uint64_t seed = 0; seed < 1000; seed++) {
    Case c = generate(&profile, seed);
    uint64_t before = runs.bounded;
    run_inputs(&c, &profile, seed, &runs);
    rounding += runs.bounded != before;
  }
  assert_in_range(rounding, 150, 400);
  assert_in_range(100 * runs.judged / runs.inputs, 97, 100);
}

static void programs_that_round_are_judged(void **state) {
  (void)state;
  static const char *const favoured[] = {"rounding", "model-blocks"};
  for (size_t i = 0; i < COUNT_OF(favoured); i++) {
    Profile profile = wide_array_profile();
    Diag diag;
    assert_true(profile_favour(&profile, favoured[i], &diag));
    Runs runs = {0};
    uint32_t attentions = 0;
    for (uint64_t seed = 0; seed < 600; seed++) {
      Case c = generate(&profile, seed);
      run_inputs(&c, &profile, seed, &runs);
      for (OpId id = 1; id < ir_op_limit(c.module); id++)
        attentions += ir_op(c.module, id)->kind == OP_BATCH_MATMUL &&
                      value_op_if(c.module, ir_op(c.module, id)->operands[0], OP_SOFTMAX);
    }
    assert_in_range(100 * runs.judged / runs.inputs, 95, 100);
    assert_in_range(100 * runs.bounded / runs.cells, 40, 100);
    assert_in_range(attentions, 5, 600);
  }
}

static void wide_parts_are_switched_by_name(void **state) {
  (void)state;
  Profile profile = {0};
  Diag diag;
  assert_false(profile_is_wide(&profile));
  assert_false(profile_favour(&profile, "rounding", &diag));
  fixture_assert_contains(diag.message, "the target lacks it");
  assert_true(profile_switch_on(&profile, "exp,i13,nsw,blocks,rank-zero", &diag));
  assert_true(profile_has_op(&profile, OP_EXP) && profile_has_op(&profile, OP_JUMP_IF));
  assert_false(profile_has_op(&profile, OP_LOG) || profile_has(&profile, FEATURE_EMPTY_AXES));
  assert_true(profile_elems(&profile) == (ELEMS_BASIC | ELEM_SET(ELEM_I13)));
  assert_true(profile_switch_off(&profile, "nsw,jump,i13", &diag));
  assert_true(profile_switch_on(&profile, "all", &diag));
  assert_false(profile_flags(&profile) & FLAG_NSW || profile_has_op(&profile, OP_BLOCKS));
  assert_false(profile_favour(&profile, "exp", &diag));
  assert_false(profile_switch_on(&profile, "softmx", &diag));
  fixture_assert_contains(diag.message, "did you mean 'softmax'");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_part_comes_and_is_defined),
      cmocka_unit_test(any_wide_profile_is_obeyed),
      cmocka_unit_test(a_plain_profile_stays_basic),
      cmocka_unit_test(wide_cases_survive_printing),
      cmocka_unit_test(flags_hold_without_poison),
      cmocka_unit_test(plain_arithmetic_overflows_often),
      cmocka_unit_test(most_programs_are_exact),
      cmocka_unit_test(programs_that_round_are_judged),
      cmocka_unit_test(wide_parts_are_switched_by_name),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
