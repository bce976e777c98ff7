#include "harness/targets/torch/torch.h"

#include <stdio.h>

// Indices in the registry. Each back end includes the work of those before it.
enum { DYNAMO = TORCH_STYLE_COUNT, AOT_EAGER, INDUCTOR, DYNAMIC };
#define BACKENDS ITEMS(DYNAMO, DYNAMIC)

static const Pass compile_passes[] = {
    {.name = "dynamo", .summary = "Captures graphs from the bytecode, and runs them as they are."},
    {.name = "aot_eager", .summary = "Also rewrites views and in-place ops as pure ones."},
    {.name = "inductor", .summary = "Also optimizes and generates C++; the default back end."},
    FRAMEWORK_ITEM(STYLE, "dynamic", "Makes the other items compile with symbolic sizes."),
};
static const char *const backend_names[] = {
    [DYNAMO] = "eager", [AOT_EAGER] = "aot_eager", [INDUCTOR] = "inductor"};

static const char *item_name(uint32_t item) {
  return compile_passes[item - DYNAMO].name;
}

static bool compile_open(Target *target, const TargetOptions *options, Diag *diag) {
  (void)options;
  target->batch_size = 1;
  target->program_size = 25;
  target->input_count = 2;
  target->hang_seconds = 120;
  target->profile.favours_arrays = true;
  bool opened = torch_open(target, compile_passes, COUNT_OF(compile_passes), diag);
  target->profile.wide.ops[OP_BITCAST] = true; // TorchScript takes view(dtype) for a view's size
  target->default_pool =
      framework_items_text(target, &target->arena, ITEMS(0, DYNAMIC + 1) & ~ITEM(DYNAMO));
  return opened;
}

static const char *compile_read_pipeline(Target *target, Arena *arena, const char *passes,
                                         Diag *diag) {
  passes = framework_read_pipeline(target, arena, passes, diag);
  TorchState *state = target->state;
  const char *missing = worker_text(state->worker.greeting, "missing_compiler");
  if (!*missing || !(framework_items(target, arena, passes) & ITEM(INDUCTOR)))
    return passes;
  diag_fail(diag,
            "inductor needs the C++ compiler '%s'; install it, name another in CXX, or use "
            "aot_eager alone",
            missing);
  return NULL;
}

// Inductor is many times slower, so it gets fewer programs and still most of the time.
static void compile_draw(const Target *target, Rng *rng, const WordVec *pool, Text *out) {
  ItemSet items = framework_pool_items(target, pool), drawn = 0;
  for (uint32_t backend = DYNAMO, total = 0; backend <= INDUCTOR; backend++) {
    uint32_t weight = backend == INDUCTOR ? 1 : 3;
    if (items & ITEM(backend) && rng_below(rng, total += weight) < weight)
      drawn = ITEM(backend);
  }
  drawn |= torch_draw_styles(rng, items);
  drawn |= framework_draw_items(rng, items & ITEM(DYNAMIC), 20);
  framework_add_items(out, target, drawn);
}

// A back end has done its work if it got a graph, and Inductor if it made a kernel.
static void count_backend(const TorchTest *test, Trial *trial, const json_t *reply) {
  const json_t *compiled = json_object_get(json_object_get(reply, "compiled"), test->culprit);
  trial_count_pass(trial, framework_word(test->culprit),
                   !compiled                ? EFFECT_UNSEEN
                   : json_is_true(compiled) ? EFFECT_BEYOND_CLEANUP
                                            : EFFECT_NONE);
}

static void compile_run(Target *target, Trial **trials, uint32_t count) {
  ItemSet items = framework_items(target, &trials[0]->checker->arena, trials[0]->c->passes);
  for (uint32_t backend = DYNAMO; backend <= INDUCTOR; backend++)
    if (items & ITEM(backend))
      torch_test(&(TorchTest){DIALECT_PYTHON, items, .culprit = item_name(backend),
                              .finish = count_backend},
                 json_pack("{ss sb}", "backend", backend_names[backend], "dynamic",
                           (items & ITEM(DYNAMIC)) != 0),
                 trials, count);
  for (uint32_t i = 0; i < count; i++) {
    framework_count_unseen(trials[i], items & ~BACKENDS);
    if (!(items & BACKENDS) || (trial_failed(trials[i]) && !trials[i]->failure.ours))
      torch_ask_eager(trials[i], items);
  }
}

// The first back end that fails alike is the guilty one.
static void compile_blame(Checker *checker, const Case *c, bool reduced, Failure *failure) {
  (void)reduced;
  ItemSet items = framework_items(checker->target, &checker->scratch, c->passes);
  uint32_t backend = DYNAMO;
  while (backend < INDUCTOR && !(items & ITEM(backend)) &&
         !framework_fails_alike(checker, c, (items & ~BACKENDS) | ITEM(backend), failure))
    backend++;
  snprintf(failure->culprit, sizeof failure->culprit, "%s", item_name(backend));
}

static bool compile_export(Checker *checker, const Case *c, const Failure *failure, Text *out,
                           Diag *diag) {
  ItemSet items = framework_items(checker->target, &checker->scratch, c->passes);
  const char *compiled = "main";
  for (uint32_t i = DYNAMO; i <= INDUCTOR; i++)
    if (items & ITEM(i))
      compiled = arena_printf(out->arena, "torch.compile(main, backend=\"%s\"%s)", backend_names[i],
                              items & ITEM(DYNAMIC) ? ", dynamic=True" : "");
  if (failure && torch_short_script(out, checker, c, failure, items, compiled))
    return true;
  if (!torch_script_start(out, checker, c, failure, DIALECT_PYTHON, items, false, diag))
    return false;
  text_printf(out, "\n\ndef compile_program():\n    return %s\n", compiled);
  torch_script_end(out, checker, c, 0);
  return true;
}

static const TargetLanguage language = {".py", torch_accepts, compile_export, .only_runs = true};

const TargetClass target_torch_compile = {
    .name = "torch-compile",
    .summary = "PyTorch's torch.compile: Dynamo, AOTAutograd and Inductor",
    .open = compile_open,
    .close = torch_close,
    .read_pipeline = compile_read_pipeline,
    .draw_pipeline = compile_draw,
    .run = compile_run,
    .blame = compile_blame,
    .usual_passes = "inductor",
    .language = &language,
    .pipeline_is_set = true,
};
