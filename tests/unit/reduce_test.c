// The quality of the reducer, on generated programs and judges that need no compiler.
#include "tests/unit/fixture.h"

#include "harness/gen/gen.h"
#include "harness/reduce/reduce.h"
#include "oracle/oracle.h"
#include "src/passes/pipeline.h"

static const Profile anything;

typedef struct Wanted {
  bool (*holds)(const struct Wanted *wanted, const Case *c);
  OpKind kind;
} Wanted;

static bool has_op(const Wanted *wanted, const Case *c) {
  for (OpId op = 1; op < ir_op_limit(c->module); op++)
    if (!op_is_erased(c->module, op) && ir_op(c->module, op)->kind == wanted->kind)
      return true;
  return false;
}

// Depends on values, so a cut keeps it only if it leaves the right constants behind.
static bool overflows(const Wanted *wanted, const Case *c) {
  (void)wanted;
  Arena arena = {0};
  Outcome outcome;
  oracle_run(oracle_new(&arena, c->module), c->inputs.at,
             &(OracleOptions){.fuel = 100000, .watched = HAZARD_INT_OVERFLOW}, &outcome);
  arena_destroy(&arena);
  return outcome_finished(&outcome) && outcome.hazards & HAZARD_INT_OVERFLOW;
}

// As a random pass would: with one seed in twelve, and with other seeds after any edit.
static bool has_op_and_luck(const Wanted *wanted, const Case *c) {
  const char *text = fixture_print(c->module);
  uint64_t program = hash_bytes(text, strlen(text));
  WordVec items = pipeline_split(&test_arena, c->passes ? c->passes : "");
  bool lucky = false;
  for (uint32_t i = 0; i < items.count; i++)
    lucky |=
        rng_seeded(program ^ hash_bytes(items.at[i].chars, items.at[i].length)).state % 12 == 0;
  return lucky && has_op(wanted, c);
}

// Every candidate must survive its text, which checks its inputs as well as its program.
static void judge(void *context, const Case *candidates, uint32_t count, bool *interesting) {
  const Wanted *wanted = context;
  for (uint32_t i = 0; i < count; i++) {
    ArenaMark mark = arena_mark(&test_arena);
    Text text = {.arena = &test_arena};
    case_print(&text, &candidates[i]);
    Case c = fixture_case(text_string(&text));
    interesting[i] = wanted->holds(wanted, &c);
    arena_release(&test_arena, mark);
  }
}

// Reduces the programs that have the property, and tells which share of them got this small.
static uint32_t percent_within(Wanted wanted, uint32_t batch_size, uint32_t most_ops) {
  Arena arena = {0};
  uint32_t reduced_count = 0, small = 0;
  for (uint64_t seed = 0; reduced_count < 20; seed++, arena_reset(&arena)) {
    Case c = gen_case(&arena, &test_scratch, seed,
                      &(GenOptions){.profile = &anything, .size = 80, .input_count = 2});
    c.passes = wanted.holds == has_op_and_luck ? "random{seed=77}" : NULL;
    if (!wanted.holds(&wanted, &c))
      continue;
    Case reduced =
        reduce_case(&arena, &c, &(Judge){&wanted, judge, batch_size, .profile = &anything},
                    &(ReduceLimits){0}, NULL);
    assert_true(wanted.holds(&wanted, &reduced));
    assert_int_equal(reduced.inputs.count, 1);
    reduced_count++;
    small += module_size(reduced.module) <= most_ops;
  }
  arena_destroy(&arena);
  return small * 100 / reduced_count;
}

static void one_op_is_all_that_stays(void **state) {
  (void)state;
  static const OpKind kinds[] = {OP_MATMUL, OP_WHILE, OP_STORE, OP_MATCH, OP_APPLY};
  for (size_t i = 0; i < COUNT_OF(kinds); i++)
    assert_in_range(percent_within((Wanted){has_op, kinds[i]}, 1, 4), 90, 100);
}

static void values_are_kept_through_cuts(void **state) {
  (void)state;
  assert_in_range(percent_within((Wanted){overflows, 0}, 1, 3), 85, 100);
}

static void batches_reduce_as_well(void **state) {
  (void)state;
  assert_in_range(percent_within((Wanted){overflows, 0}, 32, 3), 85, 100);
}

static void a_random_pass_gets_other_seeds(void **state) {
  (void)state;
  assert_in_range(percent_within((Wanted){has_op_and_luck, OP_STORE}, 1, 6), 85, 100);
}

static void judge_only_alone(void *context, const Case *candidates, uint32_t count,
                             bool *interesting) {
  memset(interesting, false, count);
  if (count == 1)
    judge(context, candidates, count, interesting);
}

static void judge_all_in_company(void *context, const Case *candidates, uint32_t count,
                                 bool *interesting) {
  memset(interesting, true, count);
  if (count == 1)
    judge(context, candidates, count, interesting);
}

static void a_failure_that_other_programs_disturb_is_reduced_alone(void **state) {
  (void)state;
  Text text = {.arena = &test_arena};
  text_add(&text, "input 3\nfunc @main(%0: i64) {\n");
  for (uint32_t i = 0; i < 40; i++)
    text_printf(&text, "  %%%u = %s %%%u, %%0\n  print %%%u\n", i + 1, i == 20 ? "mul" : "add", i,
                i + 1);
  text_add(&text, "  return\n}\n");
  Case c = fixture_case(text_string(&text));
  Wanted wanted = {has_op, OP_MUL};
  for (int hides = 0; hides < 2; hides++) {
    Judge judged = {&wanted, hides ? judge_only_alone : judge_all_in_company, 32,
                    .profile = &anything};
    Case reduced = reduce_case(&test_arena, &c, &judged, &(ReduceLimits){0}, NULL);
    assert_true(has_op(&wanted, &reduced));
    assert_in_range(module_size(reduced.module), 1, 4);
  }
}

static void a_stop_gives_the_case_so_far(void **state) {
  (void)state;
  Case c = gen_case(&test_arena, &test_scratch, 1,
                    &(GenOptions){.profile = &anything, .size = 80, .input_count = 2});
  const sig_atomic_t stop = 1;
  uint64_t tries = 0;
  Case same = reduce_case(&test_arena, &c,
                          &(Judge){&(Wanted){has_op, OP_CONST}, judge, 1, .profile = &anything},
                          &(ReduceLimits){.stop = &stop}, &tries);
  assert_int_equal(tries, 0);
  assert_string_equal(fixture_print(same.module), fixture_print(c.module));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(one_op_is_all_that_stays),
      cmocka_unit_test(values_are_kept_through_cuts),
      cmocka_unit_test(batches_reduce_as_well),
      cmocka_unit_test(a_random_pass_gets_other_seeds),
      cmocka_unit_test(a_failure_that_other_programs_disturb_is_reduced_alone),
      cmocka_unit_test(a_stop_gives_the_case_so_far),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
