// The last part of a built-in test: lower, run the inputs as lanes of the VM, and compare.
#include "harness/backend/backend.h"

#include "harness/backend/reference.h"

// One in so many programs of a campaign gets the second run, and fewer of those that are so large
// that it would show in the time and memory of a command.
static bool is_sampled(const Module *m) {
  enum { SHARE = 61, LARGE_OPS = 2000 };
  return m->op_count % (SHARE * (1 + (uint64_t)m->op_count / LARGE_OPS)) == 0;
}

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

static void run_lanes(Trial *trial, const StackProgram *p, VmOptions options) {
  Checker *checker = trial->checker;
  const InputVec *inputs = &trial->c->inputs;
  Input *lanes = ARENA_ARRAY(&checker->arena, Input, inputs->count);
  Outcome *outcomes = ARENA_ARRAY(&checker->arena, Outcome, inputs->count);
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

const StackProgram *backend_read_back(Checker *checker, const StackProgram *p, Diag *diag) {
  watch_stage(checker->watch, CULPRIT_STACK_TEXT, false);
  Text text = {.arena = &checker->arena};
  stack_print(&text, p, &(InputVec){0});
  const char *chars = text_string(&text);
  Source source = {"stack form", chars, text.length};
  StackCase read;
  return stack_parse(&checker->arena, &checker->scratch, &source, &read, diag) ? read.program
                                                                               : NULL;
}

// Tests all that the usual run leaves out: the text, the portable kernels, the collector and fuel.
static void run_again_from_text(Trial *trial, const StackProgram *p) {
  Diag diag;
  const StackProgram *read = backend_read_back(trial->checker, p, &diag);
  if (read)
    run_lanes(trial, read, (VmOptions){.kernels = kernels_portable(), .stressed = true});
  else
    failure_set(&trial->failure, FAILURE_INVALID_IR, CULPRIT_STACK_TEXT, "", "%s", diag.message);
}

bool backend_constant_changes(Arena *arena, const StackProgram *p) {
  bool *written = ARENA_ZEROED(arena, bool, p->vars.count);
  const VarList *arguments = &p->routines.at[p->main].formals;
  for (uint32_t i = 0; i < arguments->count; i++)
    written[arguments->at[i]] = true;
  for (const Instr *instr = p->instrs.at; instr != VEC_END(&p->instrs); instr++)
    if (instr->kind != INSTR_POP && p->vars.at[instr->output].storage == STORAGE_CONSTANT) {
      if (written[instr->output] || instr->kind != OP_CONST)
        return true;
      written[instr->output] = true;
    }
  return false;
}

// The VM trusts its program, so bad lowering can crash it anywhere. The reference shows the same
// fault as a wrong result, which blame can trace. It is slow and frees nothing, so long runs skip
// it.
static bool passes_on_reference(Trial *trial, const StackProgram *p) {
  enum { MOST_FUEL = 1000000 };
  Checker *checker = trial->checker;
  const char *suspect = lower_stage_name(0);
  if (backend_constant_changes(&checker->arena, p))
    failure_set(&trial->failure, FAILURE_WRONG_RESULT, suspect, "",
                "a variable that is stored as a constant has another writer");
  for (uint32_t i = 0; i < trial->c->inputs.count && !trial_failed(trial); i++) {
    if (!trial->judged[i] || trial->expected[i].fuel_used > MOST_FUEL)
      continue;
    watch_stage(checker->watch, suspect, false);
    ArenaMark mark = arena_mark(&checker->arena);
    Outcome actual;
    if (!reference_run(&checker->arena, p, &trial->c->inputs.at[i], trial_fuel(trial, i),
                       &actual)) {
      failure_set(&trial->failure, FAILURE_WRONG_RESULT, suspect, "",
                  "the stack form reads a value that its variable's storage does not keep");
      trial->failure.input = i;
    } else if (actual.end > END_OUT_OF_FUEL || trial_compare(trial, i, &actual, suspect)) {
      arena_release(&checker->arena, mark);
    }
  }
  return !trial_failed(trial);
}

void backend_check(Trial *trial) {
  Checker *checker = trial->checker;
  bool is_thorough = checker->settings.mode == CHECK_THOROUGH;
  StackFlaw flaw;
  const StackProgram *p = backend_lower(checker, trial->c->module, STAGES_ALL, &flaw);
  if (flaw.rule)
    backend_describe_flaw(&checker->arena, p, &flaw, lower_stage_name(0), &trial->failure);
  else if (!is_thorough || passes_on_reference(trial, p))
    run_lanes(trial, p, (VmOptions){0});
  if (!trial_failed(trial) && (is_thorough || is_sampled(trial->c->module)))
    run_again_from_text(trial, p);
  if (trial_failed(trial) && checker->settings.wants_evidence)
    add_stack_form(trial, p);
}
