// The generator: validity under any profile, determinism, and the distribution of what it makes.
#include "harness/gen/gen.h"
#include "oracle/oracle.h"
#include "src/ir/verify.h"
#include "tests/unit/fixture.h"

static const Profile everything = {0};

static Case generate(uint64_t seed, const Profile *profile, uint32_t size) {
  arena_reset(&test_arena);
  Case c = gen_case(&test_arena, &test_scratch, seed, &(GenOptions){profile, size, 4});
  fixture_assert_valid(c.module);
  return c;
}

static const char *text_of(const Case *c) {
  return case_string(&test_arena, c);
}

typedef struct Runs {
  uint32_t inputs, hazardous, trapped;
  uint64_t fuel;
} Runs;

// Every run must end well within the fuel that the checker gives.
static void run_inputs(const Case *c, Hazards avoided, Runs *runs) {
  Oracle *oracle = oracle_new(&test_arena, c->module);
  OracleOptions options = {.fuel = 50000 + 200 * module_size(c->module), .watched = avoided};
  for (uint32_t i = 0; i < c->inputs.count; i++) {
    Outcome outcome = {0};
    oracle_run(oracle, &c->inputs.at[i], &options, &outcome);
    assert_true(outcome_finished(&outcome));
    runs->inputs++;
    runs->hazardous += (outcome.hazards & avoided) != 0;
    runs->trapped += outcome.end != END_RETURNED;
    runs->fuel += outcome.fuel_used;
  }
}

static void default_programs_use_every_op_and_end(void **state) {
  (void)state;
  enum { PROGRAMS = 3000 };
  uint32_t programs_with[OP_KIND_COUNT] = {0}, size = 0, results = 0, unused = 0;
  Runs runs = {0};
  for (uint64_t seed = 0; seed < PROGRAMS; seed++) {
    Case c = generate(seed, &everything, DEFAULT_PROGRAM_SIZE);
    bool seen[OP_KIND_COUNT] = {0};
    for (OpId id = 1; id < ir_op_limit(c.module); id++) {
      const Op *op = ir_op(c.module, id);
      programs_with[op->kind] += !seen[op->kind];
      seen[op->kind] = true;
      results += op->result_count > 0;
      unused += op->result_count && op_results_unused(c.module, id);
    }
    size += module_size(c.module);
    run_inputs(&c, 0, &runs);
  }
  for (OpKind kind = 0; kind < (OpKind)OP_BASIC_COUNT; kind++)
    if (programs_with[kind] < PROGRAMS / 25)
      fail_msg("%s is in only %u programs", op_table[kind].name, programs_with[kind]);
  assert_in_range(size / PROGRAMS, 100, 125);
  assert_in_range(100 * unused / results, 2, 15);
  assert_in_range(1000 * runs.trapped / runs.inputs, 3, 50);
  assert_in_range(runs.fuel / runs.inputs, 150, 800);
}

static void a_seed_gives_one_case(void **state) {
  (void)state;
  uint64_t hashes[2][50];
  for (uint32_t round = 0; round < 2; round++)
    for (uint32_t i = 0; i < 50; i++) {
      uint32_t seed = round ? 49 - i : i;
      Case c = generate(seed, &everything, 60);
      const char *text = text_of(&c);
      hashes[round][seed] = hash_bytes(text, strlen(text));
    }
  assert_memory_equal(hashes[0], hashes[1], sizeof hashes[0]);
  for (uint32_t i = 1; i < 50; i++)
    assert_int_not_equal(hashes[0][i], hashes[0][i - 1]);
}

static void cases_survive_printing(void **state) {
  (void)state;
  for (uint64_t seed = 0; seed < 300; seed++) {
    Case c = generate(seed, &everything, DEFAULT_PROGRAM_SIZE);
    const char *text = text_of(&c);
    Case again = fixture_case(text);
    assert_string_equal(text_of(&again), text);
  }
}

static bool refuses_some(OpKind kind, TypeKind on, Elem elem) {
  return kind != OP_CONST && hash_add(hash_add(kind, on), elem) % 5 == 0;
}

static Profile random_profile(uint64_t seed) {
  Rng rng = rng_seeded(~seed);
  uint32_t percent = rng_below(&rng, 70);
  Profile profile = {.refuses = rng_percent(&rng, 30) ? refuses_some : NULL};
  for (OpKind kind = OP_CONST + 1; kind < (OpKind)OP_BASIC_COUNT; kind++)
    profile.op_off[kind] = !kind_has(kind, TRAIT_TERMINATOR) && rng_percent(&rng, percent);
  for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
    profile.feature_off[feature] = rng_percent(&rng, percent);
  for (Elem elem = ELEM_BOOL; elem < (Elem)ELEM_BASIC_END; elem++)
    profile.elems_off |= rng_percent(&rng, percent) << elem;
  profile.elems_off &= ~(1 << rng_between(&rng, ELEM_BOOL, ELEM_BASIC_END - 1));
  profile.avoided = rng_percent(&rng, 70) ? rng_next(&rng) & HAZARDS_ALL : 0;
  return profile;
}

static void assert_obeys(const Module *m, const Profile *profile) {
  const bool *off = profile->feature_off;
  for (ValueId value = 1; value < ir_value_limit(m); value++) {
    const Type *type = value_type(m, value);
    assert_false(type_has_cells(type) && elem_in(type->elem, profile->elems_off));
    assert_false(type->kind == TYPE_TENSOR && off[FEATURE_TENSORS]);
    assert_false(type->kind == TYPE_BUFFER && off[FEATURE_BUFFERS]);
  }
  FOR_FUNCS(id, m) {
    const Func *func = ir_func(m, id);
    assert_false(func->opaque && off[FEATURE_OPAQUE]);
    for (uint32_t i = 0; i < func->result_count; i++)
      assert_false(ir_type(m, func->results[i])->holds_mutable && off[FEATURE_MUTABLE_RETURNS]);
  }
  for (OpId id = 1; id < ir_op_limit(m); id++) {
    const Op *op = ir_op(m, id);
    const OpInfo *info = &op_table[op->kind];
    const Type *first =
        op->operand_count ? value_type(m, op->operands[op->kind == OP_SELECT]) : NULL;
    bool computes = info->family == FAMILY_ELEMENTWISE && op->kind != OP_CONST;
    if (profile->op_off[op->kind] ||
        (computes && first && !profile_allows(profile, op->kind, first->kind, first->elem)))
      fail_msg("%s is off in\n%s", info->name, fixture_print(m));
    assert_false(kind_has(op->kind, TRAIT_BRANCH | TRAIT_LOOP) && !op->result_count &&
                 off[FEATURE_RESULTLESS_CONTROL]);
    for (uint32_t i = 1; computes && first && i < op->operand_count; i++)
      assert_false(off[FEATURE_BROADCASTING] &&
                   !shapes_equal(&first->shape, &value_type(m, op->operands[i])->shape));
  }
}

static void any_profile_is_obeyed(void **state) {
  (void)state;
  Runs runs = {0};
  for (uint64_t seed = 0; seed < 6000; seed++) {
    Profile profile = random_profile(seed);
    Case c = generate(seed, &profile, 70);
    assert_obeys(c.module, &profile);
    run_inputs(&c, profile.avoided, &runs);
  }
  assert_in_range(100 * runs.hazardous / runs.inputs, 0, 1);
}

static void each_hazard_is_reached_unless_avoided(void **state) {
  (void)state;
  for (Hazards rest = HAZARDS_OF_BASIC; rest; rest &= rest - 1) {
    HazardIndex index = hazards_first(rest);
    Hazards hazard = 1U << index;
    Runs free = {0}, guarded = {0};
    for (uint64_t seed = 0; seed < 20000 && !free.hazardous; seed++) {
      Case c = generate(seed, &everything, DEFAULT_PROGRAM_SIZE);
      run_inputs(&c, hazard, &free);
    }
    for (uint64_t seed = 0; seed < 200; seed++) {
      Case c = generate(seed, &(Profile){.avoided = hazard}, DEFAULT_PROGRAM_SIZE);
      run_inputs(&c, hazard, &guarded);
    }
    if (!free.hazardous || guarded.hazardous * 50 > guarded.inputs)
      fail_msg("%s: %u free and %u guarded runs touch it", hazard_name(index), free.hazardous,
               guarded.hazardous);
  }
}

static void sizes_are_met(void **state) {
  (void)state;
  for (uint32_t size = 0; size < 4; size++)
    for (uint64_t seed = 0; seed < 100; seed++)
      generate(seed, &everything, size);
  for (uint32_t size = 2000; size <= 100000; size *= 50) {
    Case c = generate(size, &everything, size);
    assert_in_range(module_size(c.module), size * 3 / 4, size * 4 / 3);
    run_inputs(&c, 0, &(Runs){0});
  }
}

static Case inputs_for(const char *program, const Profile *profile) {
  Case c = fixture_case(program);
  Rng rng = rng_seeded(1);
  gen_inputs(&c, &rng, profile, 400);
  assert_int_equal(c.inputs.count, 400);
  return c;
}

static void scalar_inputs_are_small_and_extreme(void **state) {
  (void)state;
  Case c = inputs_for("func @main(%n: i64) -> i64 {\n return %n\n}\n", &everything);
  uint32_t small = 0, least = 0;
  for (uint32_t i = 0; i < c.inputs.count; i++) {
    small += c.inputs.at[i].arguments[0]->cell < 16;
    least += c.inputs.at[i].arguments[0]->cell == (uint64_t)INT64_MIN;
  }
  assert_in_range(small, 160, 320);
  assert_in_range(least, 5, 60);
}

static void buffer_inputs_overlap_only_if_allowed(void **state) {
  (void)state;
  for (uint32_t allowed = 0; allowed < 2; allowed++) {
    Profile profile = {0};
    profile.feature_off[FEATURE_ALIASED_INPUTS] = !allowed;
    profile.feature_off[FEATURE_STRIDED_INPUTS] = !allowed;
    Case c =
        inputs_for("func @main(%a: buffer<2x3xi32>, %b: buffer<3xi32>) {\n return\n}\n", &profile);
    uint32_t shared = 0, strided = 0;
    for (uint32_t i = 0; i < c.inputs.count; i++) {
      const Datum *a = c.inputs.at[i].arguments[0], *b = c.inputs.at[i].arguments[1];
      shared += a->storage == b->storage;
      strided += datum_extent(a) > 6;
      for (uint32_t n = 1; n < 6; n++)
        for (uint32_t earlier = 0; earlier < n; earlier++)
          assert_int_not_equal(datum_cell_index(a, n), datum_cell_index(a, earlier));
    }
    assert_in_range(shared, allowed * 60, allowed * 300);
    assert_in_range(strided, allowed * 60, allowed * 300);
  }
}

static void inputs_of_branching_sums_end(void **state) {
  (void)state;
  Case c = inputs_for("type Tree = Node(Tree, Tree, Tree, list<Tree>) | Leaf(i8)\n"
                      "func @main(%t: Tree) {\n return\n}\n",
                      &everything);
  assert_int_equal(fixture_case(text_of(&c)).inputs.count, 400);
}

static void inserted_ops_keep_a_program_valid(void **state) {
  (void)state;
  uint32_t added = 0;
  for (uint64_t seed = 0; seed < 1000; seed++) {
    Case c = generate(seed, &everything, 40);
    Rng rng = rng_seeded(seed);
    uint32_t size = module_size(c.module);
    for (uint32_t round = 0; round < 3; round++) {
      OpId place = 1 + rng_below(&rng, ir_op_limit(c.module) - 1);
      gen_insert(c.module, place, 3, &rng, &everything, &test_scratch);
      fixture_assert_valid(c.module);
    }
    added += module_size(c.module) - size;
  }
  assert_in_range(added / 3000, 3, 20);
}

static void switches_are_read_by_name(void **state) {
  (void)state;
  Profile profile = {0};
  Diag diag;
  assert_true(profile_switch_off(&profile, "while, bf16,recursion", &diag));
  assert_true(profile.op_off[OP_WHILE] && profile.feature_off[FEATURE_RECURSION]);
  assert_int_equal(profile.elems_off, 1 << ELEM_BF16);
  assert_false(profile_switch_off(&profile, "tensor", &diag));
  fixture_assert_contains(diag.message, "did you mean 'tensors'");
  assert_false(profile_switch_off(&profile, "const", &diag));
  fixture_assert_contains(diag.message, "cannot be switched off");
  assert_false(profile_switch_off(&profile, "bool,i8,i32,i64,f32,f64", &diag));
  fixture_assert_contains(diag.message, "at least one element type");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(default_programs_use_every_op_and_end),
      cmocka_unit_test(a_seed_gives_one_case),
      cmocka_unit_test(cases_survive_printing),
      cmocka_unit_test(any_profile_is_obeyed),
      cmocka_unit_test(each_hazard_is_reached_unless_avoided),
      cmocka_unit_test(sizes_are_met),
      cmocka_unit_test(scalar_inputs_are_small_and_extreme),
      cmocka_unit_test(buffer_inputs_overlap_only_if_allowed),
      cmocka_unit_test(inputs_of_branching_sums_end),
      cmocka_unit_test(inserted_ops_keep_a_program_valid),
      cmocka_unit_test(switches_are_read_by_name),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
