// Wherever its budget ends, a pass leaves a valid program that does the same. An argument gives the
// number of generated programs to try.
#include "tests/unit/fixture.h"

#include "harness/gen/gen.h"
#include "oracle/compare.h"
#include "oracle/oracle.h"
#include "src/ir/clone.h"
#include "src/passes/pipeline.h"

#include <stdlib.h>

enum { INPUTS = 2, ORACLE_FUEL = 1000000 };

static const char passes[] =
    "dce,dce{inline-once},cse,const-prop,const-pool,licm,shuffle,"
    "simplify,tuple-simplify,inline,unroll,unroll{trips=1},fuse,outline,batch-mm{least=2},"
    "cond-motion{full search='0,0,0,0;1,0,0,0;2,0,-2,0'}";

static void run_inputs(Arena *arena, const Case *c, const Module *m, uint64_t fuel,
                       Outcome *outcomes) {
  Oracle *oracle = oracle_new(arena, m);
  for (uint32_t i = 0; i < INPUTS; i++)
    oracle_run(oracle, &c->inputs.at[i], &(OracleOptions){.fuel = fuel, .watched = HAZARDS_ALL},
               &outcomes[i]);
}

// Tells whether the pass used all of the budget.
static bool try_prefix(Arena *arena, const Case *c, const Outcome *expected,
                       const PipelineStep *step, uint64_t limit, uint64_t seed) {
  ArenaMark mark = arena_mark(arena);
  Module *m = module_copy(arena, c->module);
  RewriteBudget budget = {.limit = limit};
  Diag diag;
  const char *flaw = NULL;
  Outcome actual[INPUTS];
  StepResult result = pipeline_run_step(step, m, &test_scratch, &budget, NULL, &diag);
  if (result.end > STEP_CHANGED)
    flaw = diag.message;
  else
    run_inputs(arena, c, m, 10 * ORACLE_FUEL, actual);
  for (uint32_t i = 0; !flaw && i < INPUTS; i++)
    if (outcome_finished(&expected[i]) && !(expected[i].hazards & result.undefined) &&
        (!outcome_finished(&actual[i]) ||
         outcomes_compare(&test_scratch, &expected[i], &actual[i], NULL)))
      flaw = "the observation differs";
  if (flaw)
    fail_msg("seed %zu, %s with budget %zu: %s", seed, step->pass->name, limit, flaw);
  arena_release(arena, mark);
  return budget.used == limit;
}

static void every_prefix_keeps_the_meaning(void **state) {
  uint64_t program_count = *(uint64_t *)*state, prefix_count = 0;
  Registry registry = {0};
  Pipeline pipeline = {0};
  Diag diag;
  registry_add_builtin(&registry);
  assert_true(pipeline_parse(&test_arena, &registry, passes, &pipeline, &diag));
  Arena arena = {0};
  for (uint64_t seed = 0; seed < program_count; seed++, arena_reset(&arena)) {
    GenOptions options = {.profile = &(Profile){.elems_off = ELEMS_NONE},
                          .size = DEFAULT_PROGRAM_SIZE,
                          .input_count = INPUTS};
    Case c = gen_case(&arena, &test_scratch, seed, &options);
    Outcome expected[INPUTS];
    run_inputs(&arena, &c, c.module, ORACLE_FUEL, expected);
    for (uint32_t i = 0; i < pipeline.count; i++)
      for (uint64_t limit = 1; try_prefix(&arena, &c, expected, &pipeline.at[i], limit, seed);
           limit++)
        prefix_count++;
  }
  arena_destroy(&arena);
  assert_true(prefix_count > 20 * program_count);
}

int main(int argc, char **argv) {
  uint64_t program_count = argc > 1 ? strtoull(argv[1], NULL, 10) : 100;
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_prestate(every_prefix_keeps_the_meaning, &program_count),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
