#include "tests/unit/backend_fixture.h"

#include "harness/gen/gen.h"
#include "oracle/compare.h"
#include "oracle/oracle.h"

StackProgram *fixture_lower(const Module *m, uint32_t stages) {
  StackFlaw flaw;
  StackProgram *p = lower(&test_arena, &test_scratch, m, stages, NULL, &flaw);
  if (flaw.rule)
    fail_msg("block %u %s in\n%s", flaw.block, flaw.rule, fixture_stack_text(p));
  return p;
}

const char *fixture_stack_text(const StackProgram *p) {
  Text text = {.arena = &test_arena};
  stack_print(&text, p, &(InputVec){0});
  return text_string(&text);
}

Case fixture_generated(uint64_t seed, uint32_t input_count) {
  static const Profile everything;
  return gen_case(&test_arena, &test_scratch, seed,
                  &(GenOptions){.profile = &everything,
                                .size = DEFAULT_PROGRAM_SIZE,
                                .input_count = input_count});
}

Outcome *fixture_run_vm(const StackProgram *p, const InputVec *inputs, VmOptions options) {
  Outcome *outcomes = ARENA_ARRAY(&test_arena, Outcome, inputs->count);
  vm_run(&test_arena, &test_scratch, p, &options, inputs->at, inputs->count, outcomes);
  return outcomes;
}

void fixture_assert_same(const Outcome *expected, const Outcome *actual) {
  Text difference = {.arena = &test_arena};
  assert_true(outcome_finished(expected));
  assert_true(outcome_finished(actual));
  if (outcomes_compare(&test_scratch, expected, actual, &difference))
    fail_msg("%s", text_string(&difference));
}

void fixture_assert_vm_agrees(const Case *c, const StackProgram *p, const Kernels *kernels) {
  const Outcome *actual =
      fixture_run_vm(p, &c->inputs, (VmOptions){TEST_FUEL, kernels, kernels == kernels_portable()});
  Oracle *oracle = oracle_new(&test_arena, c->module);
  for (uint32_t i = 0; i < c->inputs.count; i++) {
    ArenaMark mark = arena_mark(&test_arena);
    Outcome expected;
    oracle_run(oracle, &c->inputs.at[i], &(OracleOptions){.fuel = TEST_FUEL}, &expected);
    fixture_assert_same(&expected, &actual[i]);
    arena_release(&test_arena, mark);
  }
}
