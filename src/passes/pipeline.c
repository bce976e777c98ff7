// The registry, and running one step of a pipeline.
#include "src/passes/pipeline.h"

#include "src/ir/verify.h"
#include "src/passes/builtin.h"

void registry_add_builtin(Registry *registry) {
#define X(id) registry->passes[registry->count++] = &pass_##id;
  BUILTIN_PASSES(X)
#undef X
}

bool registry_add(Registry *registry, const Pass *pass, Diag *diag) {
  Word name = {pass->name, strlen(pass->name)};
  if (!name.length || name.length > MAX_PASS_NAME || pipeline_item_name(name).length != name.length)
    return diag_fail(diag,
                     "'%s' cannot name a pass: use up to %d letters, digits, '-', '_' and '.'",
                     pass->name, MAX_PASS_NAME);
  if (registry_find(registry, name, NULL) >= 0)
    return diag_fail(diag, "there is already a pass named '%s'", pass->name);
  if (registry->count == MAX_PASSES)
    return diag_fail(diag, "there are more passes than the limit of %d", MAX_PASSES);
  if (pass->option_count > MAX_PASS_OPTIONS || pass->rewrite_count > MAX_REWRITES)
    return diag_fail(diag, "the pass '%s' is past the limit of %d options or %d rewrites",
                     pass->name, MAX_PASS_OPTIONS, MAX_REWRITES);
  registry->passes[registry->count++] = pass;
  return true;
}

int registry_find(const Registry *registry, Word name, Diag *diag) {
  for (uint32_t i = 0; i < registry->count; i++)
    if (name.length && registry->passes[i]->name[0] == name.chars[0] &&
        word_is(name, registry->passes[i]->name))
      return (int)i;
  if (diag) {
    Speller speller = speller_for(name.chars, name.length);
    for (uint32_t i = 0; i < registry->count; i++)
      speller_offer(&speller, registry->passes[i]->name);
    diag_fail(diag, "unknown pass '%.*s'%s", WORD_ARGS(name),
              speller.best ? speller_hint(&speller) : "; `passfuzz passes` lists them");
  }
  return -1;
}

void pass_default_options(const Pass *pass, PassOptionValue *options) {
  for (uint32_t i = 0; i < pass->option_count; i++)
    options[i] = (PassOptionValue){.number = pass->options[i].initial};
}

static bool run_and_release(PassRun *run) {
  ArenaMark mark = arena_mark(run->scratch);
  bool changed = run->pass->run(run);
  arena_release(run->scratch, mark);
  return changed;
}

bool pass_run_nested(PassRun *run, const Pass *pass) {
  PassOptionValue options[MAX_PASS_OPTIONS];
  pass_default_options(pass, options);
  PassRun nested = *run;
  nested.pass = pass;
  nested.options = options;
  nested.rewrite_counts = NULL;
  bool changed = run_and_release(&nested);
  run->undefined = nested.undefined;
  return changed;
}

StepResult pipeline_run_step(const PipelineStep *step, Module *m, Arena *scratch,
                             RewriteBudget *budget, uint64_t *rewrite_counts, Diag *diag) {
  PassRun run = {.pass = step->pass,
                 .module = m,
                 .scratch = scratch,
                 .options = step->options,
                 .budget = budget,
                 .rewrite_counts = rewrite_counts,
                 .diag = diag};
  uint64_t edits_before = m->edit_count;
  bool claims_change = run_and_release(&run), changed = m->edit_count != edits_before;
  if (run.trouble == PASS_INVALID_OUTPUT)
    return (StepResult){.end = STEP_INVALID_IR, .broken_rule = "its output is not a valid program"};
  if (run.trouble != PASS_OK)
    return (StepResult){.end = run.trouble == PASS_HUNG ? STEP_HUNG : STEP_CRASHED};
  Flaw flaw;
  if (changed && !module_verify(m, scratch, &flaw)) {
    flaw_describe(m, &flaw, scratch, diag);
    return (StepResult){.end = STEP_INVALID_IR, .broken_rule = flaw.rule};
  }
  if (claims_change != changed) {
    diag_fail(diag, changed ? "it changed the program and reported no change"
                            : "it reported a change and made none");
    return (StepResult){.end = STEP_MISREPORTED};
  }
  return (StepResult){.end = changed ? STEP_CHANGED : STEP_UNCHANGED, .undefined = run.undefined};
}
