#include "harness/check/against.h"

typedef struct Other {
  const Module *module;
  const char *name;
} Other;

static void compare(Target *target, Trial **trials, uint32_t count) {
  const Other *other = target->state;
  for (uint32_t i = 0; i < count; i++)
    trial_compare_program(trials[i], NULL, other->module, target->forbidden, other->name);
}

// It stands in for a compiler whose output is always the other program.
bool check_against(Checker *checker, const Case *c, const Module *other, const char *name,
                   Failure *failure, Evidence *evidence) {
  Target *real = checker->target, stand_in = *real;
  stand_in.class = &(TargetClass){.name = real->class->name, .run = compare};
  stand_in.state = &(Other){other, name};
  CheckSettings usual = checker->settings;
  checker->target = &stand_in;
  checker->settings.wants_evidence = true;
  Case copy = *c;
  Trial trial = {.c = &copy};
  check_batch(checker, &trial, 1);
  checker->target = real;
  checker->settings = usual;
  *failure = trial.failure;
  *evidence = trial.evidence;
  return trial_failed(&trial);
}
