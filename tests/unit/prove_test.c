// The prover's verdicts. Arguments: [DISGUISED_FAULTS [TEST_PATTERN]]
#include "tests/unit/op_examples.h"
#include "tests/unit/test_prover.h"

#include "harness/gen/gen.h"
#include "oracle/compare.h"
#include "src/ir/clone.h"
#include "src/ir/edit.h"

#include <stdlib.h>

static uint32_t fault_count = 25;

static Proof proof_of(const Module *a, const Module *b, ProofOptions options) {
  Proof proof;
  assert_true(signatures_match(a, b, &test_scratch));
  prove_refinement(&test_prover.solver, a, b, &options, &test_arena, &test_scratch, &proof);
  assert_false(proof.is_our_fault);
  return proof;
}

static const Module *program(const char *params, const char *body) {
  return example_case(&(Example){.params = params, .body = body}).module;
}

#define COUNTING(upper, added)                                                                     \
  "%z = const 0; %o = const 1; %m = const 3; %few = and %n, %m; %r = for %z, " upper               \
  ", %o, %z do(%i: i64, %s: i64) {; %t = add %s, " added "; yield %t; }"
#define PRINT_IF(condition, value) "if " condition " {; print " value "; };"

static void each_verdict_is_given_where_it_is_due(void **state) {
  (void)state;
  // NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order that reads best
  static const struct {
    const char *params, *a, *b;
    ProofVerdict verdict;
    const char *shows; // in the reason or the input
    Hazards hazards;
  } pairs[] = {
      // clang-format off
      {"%a: i64, %b: i64", "%s = add %a, %b; %r = sub %s, %b", "return %a", PROOF_PROVED, "", 0},
      {"%a: f32", "%c = const 2 : f32; %m = mul %a, %c; %r = pow %m, %m", "%m = add %a, %a; %r = pow %m, %m", PROOF_PROVED, "", 0},
      {"%a: f64", "%c = const 0 : f64; %r = add %a, %c", "return %a", PROOF_COUNTEREXAMPLE, "-0.0", 0},
      {"%a: i64", "%c = const 1000003; %k = const 77; %m = mul %a, %c; %r = eq %m, %k", "%r = const false", PROOF_COUNTEREXAMPLE, "expected true", 0},
      {"%a: f64", "%h = const 0.5; %o = const 1.0; %s = add %a, %h; %r = lt %s, %o", "%h = const 0.5; %r = lt %a, %h", PROOF_COUNTEREXAMPLE, "0.49999999999999994", 0},
      {"%a: f32", "%c = const 2 : f32; %r = pow %a, %c", "%r = mul %a, %a", PROOF_UNKNOWN, "unsupported op", 0},

      {"%n: i64", COUNTING("%few", "%o"), "%m = const 3; %r = and %n, %m", PROOF_PROVED, "", 0},
      {"%n: i64", COUNTING("%n", "%o"), "%z = const 0; %r = max %n, %z", PROOF_PROVED_UP_TO_BOUND, "", 0},
      {"%n: i64", COUNTING("%n", "%o"), "%z = const 0; %f = const 4; %x = max %n, %z; %r = min %x, %f", PROOF_PROVED_UP_TO_BOUND, "", 0},
      {"%n: i64", COUNTING("%n", "%o"), "%z = const 0; %f = const 3; %x = max %n, %z; %r = min %x, %f", PROOF_COUNTEREXAMPLE, "expected 4, got 3", 0},
      {"%n: i64", "%k = const 16; %b = const 15; %y = and %n, %b; %x = or %y, %k;" COUNTING("%x", "%o"), "return %n", PROOF_UNKNOWN, "no path within the bound", 0},
      {"%n: i64", "return %n", "%k = const 31337; %x = mul %n, %k; %o = const 1; %c = eq %x, %o; while test {; yield %c; } do {; }; return %n", PROOF_COUNTEREXAMPLE, "no end within the fuel", 0},

      {"%a: buffer<2xi8>, %b: buffer<2x2xi8>, %x: i8", "%r = to_tensor %a; fill %b, %x", "fill %b, %x; %r = to_tensor %a", PROOF_COUNTEREXAMPLE, "&1", 0},
      {"%a: buffer<2xi8>, %b: buffer<2xi32>, %x: i32", "%r = to_tensor %a; fill %b, %x", "fill %b, %x; %r = to_tensor %a", PROOF_PROVED, "", 0},
      {"%a: buffer<2xi8>, %b: buffer<2xi8>, %x: i8", "fill %a, %x; fill %b, %x; return", "fill %b, %x; fill %a, %x; return", PROOF_PROVED, "", 0},
      {"%a: buffer<2xi8>", "%r = view_reshape %a : buffer<2xi8>", "return %a", PROOF_COUNTEREXAMPLE, "strides", 0},
      {"%x: i8", "%a = ref_new %x; %b = ref_new %x; return %a, %b", "%a = ref_new %x; return %a, %a", PROOF_COUNTEREXAMPLE, "storage", 0},
      {"%a: ref<i8>, %b: ref<i8>, %x: i8", "%r = ref_read %a; ref_write %b, %x", "ref_write %b, %x; %r = ref_read %a", PROOF_COUNTEREXAMPLE, "&1", 0},
      {"%l: list<i8>, %x: i8", "%n = list_len %l; list_append %l, %x; %r = list_get %l, %n", "list_append %l, %x; return %x", PROOF_PROVED_UP_TO_BOUND, "", 0},
      {"%a: List", "%r = match %a case Nil {; yield %a; } case Cons(%h: i64, %t: List) {; %u = construct Cons(%h, %t) : List; yield %u; }", "return %a", PROOF_PROVED_UP_TO_BOUND, "", 0},

      {"%c: bool, %x: i8", "%n = not %c;" PRINT_IF("%c", "%x") PRINT_IF("%n", "%x") "return", "print %x; return", PROOF_PROVED, "", 0},
      {"%c: bool, %d: bool", PRINT_IF("%c", "%c") "assert %d code=1; return", "assert %d code=1;" PRINT_IF("%c", "%c") "return", PROOF_COUNTEREXAMPLE, "trace", 0},
      {"%c: bool, %a: ref<bool>", "ref_write %a, %c; assert %c code=1; return", "assert %c code=1; ref_write %a, %c; return", PROOF_COUNTEREXAMPLE, "argument 1", 0},

      {"%a: i8", "%r = udiv %a, %a", "%r = const 1 : i8", PROOF_COUNTEREXAMPLE, "expected -1", 0},
      {"%a: i8", "%r = udiv %a, %a", "%r = const 1 : i8", PROOF_PROVED, "", HAZARD_DIV_BY_ZERO},
      {"%a: i8", "return %a", "%unused = udiv %a, %a; return %a", PROOF_COUNTEREXAMPLE, "division-by-zero", HAZARD_DIV_BY_ZERO},
      {"%a: i8", "%z = const 0 : i8; %r = udiv %a, %z", "return %a", PROOF_UNKNOWN, "every input touches", HAZARD_DIV_BY_ZERO},
      {"%a: bf16, %b: bf16", "%s = add %a, %b; %t = add %s, %b; return %t", "%s = add %b, %b; %t = add %a, %s; return %t", PROOF_UNKNOWN, "hazard", HAZARD_NEAR_ROUNDING},
      // clang-format on
  };
  for (size_t i = 0; i < COUNT_OF(pairs); i++) {
    Hazards hazards = pairs[i].hazards;
    Proof proof =
        proof_of(program(pairs[i].params, pairs[i].a), program(pairs[i].params, pairs[i].b),
                 (ProofOptions){.bound = DEFAULT_BOUND,
                                .seconds = 100,
                                .undefined = hazards,
                                .forbidden = hazards & ~HAZARD_NEAR_ROUNDING});
    Text shown = {.arena = &test_arena};
    text_printf(&shown, "%s; ", proof.reason);
    input_print(&shown, &proof.counterexample);
    if (proof.verdict != pairs[i].verdict || !strstr(text_string(&shown), pairs[i].shows))
      fail_msg("%s against %s: verdict %d, %s", pairs[i].a, pairs[i].b, proof.verdict,
               text_string(&shown));
  }
}

static void a_target_may_leave_layouts_out(void **state) {
  (void)state;
  static const char params[] = "%a: buffer<2xi8>, %b: buffer<2xi8>, %x: i8";
  const Module *first = program(params, "%r = to_tensor %a; fill %b, %x");
  const Module *second = program(params, "fill %b, %x; %r = to_tensor %a");
  const Module *reshaped = program(params, "%r = view_reshape %a : buffer<2xi8>");
  const Module *same = program(params, "return %a");
  ProofOptions unshared = {.unshared = true, .seconds = 100};
  ProofOptions row_major = {.row_major = true, .seconds = 100};
  assert_int_equal(proof_of(first, second, unshared).verdict, PROOF_PROVED);
  assert_int_equal(proof_of(first, second, row_major).verdict, PROOF_COUNTEREXAMPLE);
  assert_int_equal(proof_of(reshaped, same, unshared).verdict, PROOF_COUNTEREXAMPLE);
  assert_int_equal(proof_of(reshaped, same, row_major).verdict, PROOF_PROVED);
}

static void limits_give_unknown(void **state) {
  (void)state;
  const Module *identity = program("%a: i64, %b: i64", "return %a");
  const Module *divides = program(
      "%a: i64, %b: i64", "%q = udiv %a, %b; %m = urem %a, %b; %p = mul %q, %b; %r = add %p, %m");
  const Module *endless =
      program("%a: i64, %b: i64", "%t = const true; while test {; yield %t; } do {; }; return %a");
  const Module *bottomless =
      program("%a: i64, %b: i64", "%x = call @main(%a, %b) : i64; return %x");
  ProofOptions hurried = {.bound = 1, .seconds = 0.2};
  fixture_assert_contains(proof_of(divides, identity, hurried).reason, "time-out");
  assert_int_equal(proof_of(endless, identity, hurried).verdict, PROOF_UNKNOWN);
  assert_int_equal(proof_of(bottomless, identity, hurried).verdict, PROOF_UNKNOWN);
  assert_false(signatures_match(identity, program("%a: i64, %b: i8", "return %a"), &test_scratch));
}

// Changes one scalar, but only when an i64 parameter has a value that no sample will have.
static bool plant_fault(Case *c, Rng *rng) {
  Module *m = c->module;
  const Region *body = ir_region(m, ir_func(m, module_main(m))->body);
  uint32_t param = 0;
  while (param < body->param_count && value_type_id(m, body->params[param]) != ELEM_I64)
    param++;
  OpId user = 1 + rng_below(rng, ir_op_limit(m) - 1);
  const Op *op = ir_op(m, user);
  if (param == body->param_count || op_is_erased(m, user) || !op->operand_count ||
      region_func(m, op->parent) != module_main(m))
    return false;
  uint32_t index = rng_below(rng, op->operand_count);
  ValueId x = op->operands[index];
  if (!type_id_is_scalar(value_type_id(m, x)))
    return false;
  uint64_t secret = rng_next(rng), factor = 1000003;
  c->inputs.at[0].arguments[param]->cell = secret;
  Builder at = builder_before(m, user);
  ValueId product =
      build_binary(&at, OP_MUL, body->params[param], build_const(&at, ELEM_I64, factor));
  ValueId hit = build_binary(&at, OP_EQ, product, build_const(&at, ELEM_I64, secret * factor));
  ValueId one = build_const(&at, value_type_id(m, x), cell_from_small(value_type_id(m, x), 1));
  op_set_operand(m, user, index, build_value(&at, OP_SELECT, 0, (ValueId[]){hit, one, x}, 3, NULL));
  return true;
}

static bool has_size_past(const Input *input, uint32_t bound) {
  for (uint32_t i = 0; i < input->argument_count; i++) {
    const Datum *argument = input->arguments[i];
    bool is_array = argument->kind == TYPE_TENSOR || argument->kind == TYPE_BUFFER;
    for (uint32_t axis = 0; is_array && axis < argument->shape.rank; axis++)
      if (argument->shape.dims[axis] > bound)
        return true;
  }
  return false;
}

static void try_disguised_faults(const Profile *profile) {
  enum { BOUND = 8 };
  uint32_t verdicts[PROOF_UNKNOWN + 1] = {0};
  for (uint32_t seed = 0, planted = 0; planted < fault_count; seed++) {
    ArenaMark mark = arena_mark(&test_arena);
    Rng rng = rng_seeded(seed);
    Case c = gen_case(&test_arena, &test_scratch, seed,
                      &(GenOptions){.profile = profile, .size = 15, .input_count = 1});
    const Module *modules[] = {module_copy(&test_arena, c.module), c.module};
    Outcome outcomes[2];
    bool may_pass_bound = profile_is_wide(profile) && has_size_past(&c.inputs.at[0], BOUND);
    bool differ = !may_pass_bound && plant_fault(&c, &rng);
    for (uint32_t i = 0; differ && i < 2; i++)
      oracle_run(oracle_new(&test_arena, modules[i]), &c.inputs.at[0],
                 &(OracleOptions){.fuel = 100000}, &outcomes[i]);
    differ = differ && outcome_finished(&outcomes[0]);
    if (differ && outcomes_compare(&test_scratch, &outcomes[0], &outcomes[1], NULL)) {
      planted++;
      verdicts[proof_of(modules[0], modules[1], (ProofOptions){.bound = BOUND, .seconds = 0.5})
                   .verdict]++;
      if (verdicts[PROOF_PROVED] + verdicts[PROOF_PROVED_UP_TO_BOUND])
        fail_msg("seed %u:\n%s", seed, fixture_print(c.module));
    }
    arena_release(&test_arena, mark);
  }
  print_message("%u of %u refuted\n", verdicts[PROOF_COUNTEREXAMPLE], fault_count);
  assert_true(verdicts[PROOF_COUNTEREXAMPLE] > 0);
}

static void no_disguised_fault_is_proved(void **state) {
  (void)state;
  try_disguised_faults(&(Profile){.avoided = 0});
}

static void nor_is_one_in_a_wide_program(void **state) {
  (void)state;
  Profile profile = {.avoided = 0};
  profile_widen(&profile);
  try_disguised_faults(&profile);
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_verdict_is_given_where_it_is_due),
      cmocka_unit_test(a_target_may_leave_layouts_out),
      cmocka_unit_test(limits_give_unknown),
      cmocka_unit_test(no_disguised_fault_is_proved),
      cmocka_unit_test(nor_is_one_in_a_wide_program),
  };
  if (argc > 1)
    fault_count = (uint32_t)strtoul(argv[1], NULL, 10);
  if (argc > 2)
    cmocka_set_test_filter(argv[2]);
  return cmocka_run_group_tests(tests, fixture_open_prover, fixture_close_prover);
}
