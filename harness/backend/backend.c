// The last part of a built-in test: lower, run the inputs as lanes of the VM, and compare.
#include "harness/backend/backend.h"

StackProgram *backend_lower(Checker *checker, const Module *m, uint32_t stages, StackFlaw *flaw) {
  watch_stage(checker->watch, lower_stage_name(0), false);
  return lower(&checker->arena, &checker->scratch, m, stages, &checker->watch->stage, flaw);
}

void backend_describe_flaw(Arena *arena, const StackProgram *p, const StackFlaw *flaw,
                           const char *culprit, Failure *failure) {
  Text text = {.arena = arena};
  stack_flaw_print(&text, p, flaw);
  failure_set(failure, FAILURE_INVALID_IR, culprit, flaw->rule, "%s", text_string(&text));
}

static void add_stack_form(Trial *trial, const StackProgram *p) {
  Text text = {.arena = &trial->checker->arena};
  stack_print(&text, p, &(InputVec){0});
  trial->evidence.after = text_string(&text);
}

static void run_lanes(Trial *trial, const StackProgram *p) {
  Checker *checker = trial->checker;
  const InputVec *inputs = &trial->c->inputs;
  Input *lanes = ARENA_ARRAY(&checker->arena, Input, inputs->count);
  Outcome *outcomes = ARENA_ARRAY(&checker->arena, Outcome, inputs->count);
  VmOptions options = {0};
  uint32_t count = 0;
  for (uint32_t i = 0; i < inputs->count; i++)
    if (trial->judged[i]) {
      lanes[count++] = inputs->at[i];
      options.fuel = max_u64(options.fuel, backend_fuel(trial_fuel(trial, i)));
    }
  watch_stage(checker->watch, CULPRIT_VM, false);
  vm_run(&checker->arena, &checker->scratch, p, &options, lanes, count, outcomes);
  watch_stage(checker->watch, "oracle", true);
  for (uint32_t i = 0; i < inputs->count; i++)
    if (trial->judged[i] && !trial_compare(trial, i, outcomes++, CULPRIT_VM))
      return;
}

void backend_check(Trial *trial) {
  Checker *checker = trial->checker;
  StackFlaw flaw;
  const StackProgram *p = backend_lower(checker, trial->c->module, STAGES_ALL, &flaw);
  if (flaw.rule)
    backend_describe_flaw(&checker->arena, p, &flaw, lower_stage_name(0), &trial->failure);
  else
    run_lanes(trial, p);
  if (trial_failed(trial) && checker->wants_evidence)
    add_stack_form(trial, p);
}
