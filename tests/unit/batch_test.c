#include "tests/unit/fixture.h"

#include "harness/targets/batch.h"
#include "src/support/rng.h"

enum { MEMBERS = 64 };

typedef struct Program {
  Fate nature; // what it does alone
  uint32_t verdicts;
  bool abandoned;
} Program;

typedef struct Compiler {
  bool names_the_dead;
  uint32_t launches, time_outs;
} Compiler;

static void compile(void *context, Attempt *attempt) {
  Compiler *compiler = context;
  Program *const *programs = (Program *const *)attempt->members;
  uint32_t bad = 0;
  while (bad < attempt->count && programs[bad]->nature == FATE_SETTLED)
    bad++;
  compiler->launches++;
  attempt->timed_out = bad < attempt->count && programs[bad]->nature == FATE_HUNG;
  compiler->time_outs += attempt->timed_out;
  if (bad < attempt->count && attempt->count > 1 && !compiler->names_the_dead)
    return;
  for (uint32_t i = 0; i < attempt->count && i <= bad; i++) {
    attempt->fates[i] = i < bad && bad < attempt->count ? FATE_SOUND : programs[i]->nature;
    programs[i]->verdicts += attempt->fates[i] != FATE_SOUND;
  }
}

static void abandon(void *context, void *member) {
  (void)context;
  ((Program *)member)->abandoned = true;
  ((Program *)member)->verdicts++;
}

// Gives the number of abandoned programs.
static uint32_t run(Compiler *compiler, Program *programs, bool first_death_suffices) {
  batch_run(&(Batch){compiler, compile, abandon, first_death_suffices}, programs, sizeof *programs,
            MEMBERS);
  uint32_t abandoned = 0;
  for (uint32_t i = 0; i < MEMBERS; i++) {
    assert_int_equal(programs[i].verdicts, 1);
    abandoned += programs[i].abandoned;
  }
  return abandoned;
}

static void fill(Program *programs, Fate nature) {
  for (uint32_t i = 0; i < MEMBERS; i++)
    programs[i] = (Program){.nature = nature};
}

static void crashes_cost_the_others_nothing(void **state) {
  (void)state;
  for (uint32_t seed = 0; seed < 200; seed++) {
    Rng rng = rng_seeded(seed);
    Program programs[MEMBERS];
    for (uint32_t i = 0; i < MEMBERS; i++)
      programs[i] = (Program){.nature = rng_percent(&rng, seed / 2) ? FATE_CRASHED : FATE_SETTLED};
    Compiler compiler = {.names_the_dead = seed % 2};
    assert_int_equal(run(&compiler, programs, false), 0);
    assert_true(seed < 2 ? compiler.launches == 1 : compiler.launches <= 3 * MEMBERS);
  }
}

static void an_unnamed_hang_costs_two_time_outs(void **state) {
  (void)state;
  Program programs[MEMBERS];
  fill(programs, FATE_SETTLED);
  programs[40].nature = FATE_HUNG;
  Compiler compiler = {0};
  assert_int_equal(run(&compiler, programs, false), 0);
  assert_int_equal(compiler.time_outs, 2);
}

static void a_compiler_that_always_hangs_is_given_up(void **state) {
  (void)state;
  Program programs[MEMBERS];
  fill(programs, FATE_HUNG);
  Compiler compiler = {0};
  assert_int_equal(run(&compiler, programs, false), MEMBERS - 2);
  assert_int_equal(compiler.time_outs, 3);
}

static void the_first_death_may_suffice(void **state) {
  (void)state;
  Program programs[MEMBERS];
  fill(programs, FATE_SETTLED);
  programs[9].nature = programs[30].nature = FATE_CRASHED;
  assert_int_equal(run(&(Compiler){0}, programs, true), MEMBERS - 10);
  assert_false(programs[9].abandoned);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(crashes_cost_the_others_nothing),
      cmocka_unit_test(an_unnamed_hang_costs_two_time_outs),
      cmocka_unit_test(a_compiler_that_always_hangs_is_given_up),
      cmocka_unit_test(the_first_death_may_suffice),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
