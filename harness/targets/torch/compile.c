#include "harness/targets/torch/torch.h"
#include "harness/targets/worker/pipeline.h"
#include "harness/targets/worker/subset.h"

#include <stdio.h>

// Each back end includes the work of those before it.
enum { DYNAMO, AOT_EAGER, INDUCTOR, BACKEND_COUNT, DYNAMIC = BACKEND_COUNT };

static const Pass compile_passes[] = {
    {.name = "dynamo", .summary = "Captures graphs from the bytecode, and runs them as they are."},
    {.name = "aot_eager", .summary = "Also rewrites views and in-place ops as pure ones."},
    {.name = "inductor", .summary = "Also optimizes and generates C++; the default back end."},
    {.name = "dynamic", .summary = "Makes the other items compile with symbolic sizes."},
};
static const char *const backend_names[BACKEND_COUNT] = {"eager", "aot_eager", "inductor"};

static bool compile_open(Target *target, const TargetOptions *options, Diag *diag) {
  (void)options;
  framework_register(target, compile_passes, COUNT_OF(compile_passes));
  target->default_pool = "aot_eager,inductor";
  target->program_size = 25;
  target->input_count = 2;
  target->hang_seconds = 120;
  return torch_open(target, diag);
}

// Inductor is many times slower, so it gets fewer programs and about as much time.
static void compile_draw(const Target *target, Rng *rng, const WordVec *pool, Text *out) {
  (void)target;
  const char *drawn = NULL;
  uint32_t total = 0;
  for (uint32_t backend = 0; backend < BACKEND_COUNT; backend++) {
    uint32_t weight = backend == INDUCTOR ? 1 : 5;
    if (framework_pool_has(pool, compile_passes[backend].name) &&
        rng_below(rng, total += weight) < weight)
      drawn = compile_passes[backend].name;
  }
  text_add(out, drawn ? drawn : "");
  if (framework_pool_has(pool, compile_passes[DYNAMIC].name) && rng_percent(rng, 50))
    framework_pipeline_add(out, framework_word(compile_passes[DYNAMIC].name));
}

static void run_trial(Target *target, Trial *trial) {
  IdVec pipeline = framework_pipeline(target, &trial->checker->arena, trial->c->passes);
  TorchProgram program = torch_start_trial(trial, DIALECT_PYTHON);
  if (!program.text)
    return;
  bool dynamic = framework_pipeline_has(&pipeline, DYNAMIC), compiled = false;
  for (uint32_t backend = 0; backend < BACKEND_COUNT && !trial_failed(trial); backend++) {
    if (!framework_pipeline_has(&pipeline, backend))
      continue;
    json_t *request = json_pack("{ss sb ss+}", "backend", backend_names[backend], "dynamic",
                                dynamic, "source", TORCH_PYTHON_IMPORTS, program.text);
    json_decref(torch_test(trial, request, 0, compile_passes[backend].name));
    trial_count_pass(trial, framework_word(compile_passes[backend].name), true);
    compiled = true;
  }
  if (!compiled || (trial_failed(trial) && !trial->failure.ours))
    torch_ask_eager(trial);
}

static void compile_run(Target *target, Trial **trials, uint32_t count) {
  torch_run_each(target, trials, count, run_trial);
}

// The first back end that fails alike is the guilty one.
static void compile_blame(Checker *checker, const Case *c, bool reduced, Failure *failure) {
  if (failure->ours)
    return;
  Arena arena = {0};
  IdVec pipeline = framework_pipeline(checker->target, &arena, c->passes);
  for (uint32_t backend = 0; backend < BACKEND_COUNT; backend++) {
    const char *name = compile_passes[backend].name;
    Case simpler = *c;
    simpler.passes = arena_printf(&arena, "%s%s", name,
                                  framework_pipeline_has(&pipeline, DYNAMIC) ? ",dynamic" : "");
    Failure earlier = {0};
    if (framework_pipeline_has(&pipeline, backend) ||
        (check_isolated(checker, &simpler, &arena, &earlier, NULL) &&
         earlier.kind == failure->kind && strcmp(earlier.signature, failure->signature) == 0)) {
      snprintf(failure->culprit, sizeof failure->culprit, "%s", name);
      break;
    }
  }
  arena_destroy(&arena);
  if (reduced && failure->kind == FAILURE_WRONG_RESULT)
    subset_sign(c->module, failure);
}

static bool compile_export(Checker *checker, const Case *c, const Failure *failure, Text *out,
                           Diag *diag) {
  if (!torch_script_start(out, checker, c, failure, DIALECT_PYTHON, false, diag))
    return false;
  TorchState *state = checker->target->state;
  IdVec pipeline = framework_pipeline(checker->target, &state->arena, c->passes);
  const char *backend = NULL;
  for (uint32_t i = 0; i < BACKEND_COUNT; i++)
    if (framework_pipeline_has(&pipeline, i))
      backend = backend_names[i];
  text_add(out, "\n\ndef compile_program():\n");
  if (backend)
    text_printf(out, "    return torch.compile(main, backend=\"%s\"%s)\n", backend,
                framework_pipeline_has(&pipeline, DYNAMIC) ? ", dynamic=True" : "");
  else
    text_add(out, "    return main\n");
  torch_script_end(out, checker, c, 0);
  return true;
}

const TargetClass target_torch_compile = {
    .name = "torch-compile",
    .summary = "PyTorch's torch.compile: Dynamo, AOTAutograd and Inductor",
    .open = compile_open,
    .close = torch_close,
    .check_pipeline = framework_check_pipeline,
    .draw_pipeline = compile_draw,
    .accepts = torch_accepts,
    .run = compile_run,
    .blame = compile_blame,
    .export_case = compile_export,
    .export_suffix = ".py",
};
