#include "harness/targets/torch/torch.h"
#include "harness/targets/worker/user_passes.h"

#include <stdio.h>

// Indices in the registry. Each back end includes the work of those before it. With plugins,
// NO_CODEGEN and their passes follow.
enum {
  DYNAMO = TORCH_STYLE_COUNT,
  AOT_EAGER,
  INDUCTOR,
  DYNAMIC,
  WHOLE_GRAPH,
  QUICK_COMPILE,
  NO_CODEGEN
};
#define BACKENDS ITEMS(DYNAMO, DYNAMIC)
#define USERS_ITEMS (~ITEMS(0, NO_CODEGEN + 1))

static const Pass compile_passes[] = {
    {.name = "dynamo", .summary = "Captures graphs from the bytecode, and runs them as they are."},
    {.name = "aot_eager", .summary = "Also rewrites views and in-place ops as pure ones."},
    {.name = "inductor", .summary = "Also optimizes and generates C++; the default back end."},
    FRAMEWORK_ITEM(STYLE, "dynamic", "Makes the other items compile with symbolic sizes."),
    FRAMEWORK_ITEM(STYLE, "whole-graph",
                   "Exports as models are written, with library layers, cond and while_loop."),
    FRAMEWORK_ITEM(STYLE, "quick-compile",
                   "Lets programs that share a compile skip Dynamo, and builds their C++ at -Og."),
    FRAMEWORK_ITEM(QUICK, "no-codegen",
                   "Interprets Inductor's graph after the plugins' passes, and generates no C++."),
};
static const char *const backend_names[] = {
    [DYNAMO] = "eager", [AOT_EAGER] = "aot_eager", [INDUCTOR] = "inductor"};

static const char *const stages[] = {"dynamo", "backend", "pre-grad", "post-grad"};
enum { STAGE_PRE_GRAD = 2, STAGE_POST_GRAD, STAGE_COUNT };

static uint32_t stage_named(const char *name) {
  uint32_t stage = name ? 0 : STAGE_POST_GRAD;
  while (name && stage < STAGE_COUNT && strcmp(name, stages[stage]) != 0)
    stage++;
  return stage;
}

static bool validate_stage(const char *text, Diag *diag) {
  return stage_named(text) < STAGE_COUNT ||
         diag_fail(diag, "the stages are dynamo, pre-grad, post-grad and backend");
}

static const PassOption stage_option = {
    "stage", "dynamo, pre-grad, post-grad (the default), or backend to run as the back end.",
    PASS_TEXT, .validate = validate_stage};

static const char *item_name(uint32_t item) {
  return compile_passes[item - DYNAMO].name;
}

// What a pipeline asks for.
typedef struct Compilation {
  ItemSet items; // with the back end that the users' passes need, if it names none
  Dialect dialect;
  uint32_t pass_count;
  const char **names, **stages; // of the users' passes
} Compilation;

static Compilation compilation_of(const Target *target, Arena *arena, const char *passes) {
  Pipeline pipeline = {0};
  pipeline_parse(arena, &target->registry, passes ? passes : "", &pipeline, &(Diag){0});
  Compilation c = {framework_items(target, arena, passes),
                   .names = ARENA_ARRAY(arena, const char *, pipeline.count),
                   .stages = ARENA_ARRAY(arena, const char *, pipeline.count)};
  bool needs_inductor = false;
  for (const PipelineStep *step = pipeline.at; step != VEC_END(&pipeline); step++) {
    if (!pass_is_users(step->pass))
      continue;
    uint32_t stage = stage_named(step->options[0].text);
    needs_inductor |= stage >= STAGE_PRE_GRAD;
    c.names[c.pass_count] = step->pass->name;
    c.stages[c.pass_count++] = stages[stage];
  }
  if (c.pass_count && !(c.items & BACKENDS))
    c.items |= ITEM(needs_inductor ? INDUCTOR : DYNAMO);
  c.dialect = c.pass_count || c.items & ITEM(WHOLE_GRAPH) ? DIALECT_MODEL : DIALECT_PYTHON;
  return c;
}

static const char *backend_name(const Compilation *c, uint32_t backend) {
  return backend == INDUCTOR && c->items & ITEM(NO_CODEGEN) ? "no-codegen" : backend_names[backend];
}

static bool compile_open(Target *target, const TargetOptions *options, Diag *diag) {
  target->batch_size = 16;
  target->program_size = 25;
  target->input_count = 2;
  target->hang_seconds = 120;
  target->profile.favours_arrays = true;
  Framework *framework = arena_copy(&target->arena, &torch_framework, sizeof torch_framework);
  framework->takes_plugins = true;
  framework->plugin_options = &stage_option;
  framework->plugin_option_count = 1;
  if (!torch_open(target, framework, compile_passes,
                  COUNT_OF(compile_passes) - !options->plugin_count, diag))
    return false;
  target->profile.wide.ops[OP_BITCAST] = true; // TorchScript takes view(dtype) for a view's size
  target->default_pool = framework_items_text(target, &target->arena,
                                              ITEMS(0, target->registry.count) & ~ITEM(DYNAMO));
  return true;
}

static const char *compile_read_pipeline(Target *target, Arena *arena, const char *passes,
                                         Diag *diag) {
  passes = framework_read_pipeline(target, arena, passes, diag);
  TorchState *state = target->state;
  const char *missing = worker_text(state->worker.greeting, "missing_compiler");
  if (!*missing || !(compilation_of(target, arena, passes).items & ITEM(INDUCTOR)))
    return passes;
  diag_fail(diag,
            "inductor needs the C++ compiler '%s'; install it, name another in CXX, or use "
            "aot_eager alone",
            missing);
  return NULL;
}

static void compile_draw(const Target *target, Rng *rng, const WordVec *pool, Text *out) {
  ItemSet items = framework_pool_items(target, pool), drawn = 0;
  for (uint32_t backend = DYNAMO, total = 0; backend <= INDUCTOR; backend++) {
    uint32_t weight = backend == INDUCTOR ? 3 : 1;
    if (items & ITEM(backend) && rng_below(rng, total += weight) < weight)
      drawn = ITEM(backend);
  }
  drawn |= torch_draw_styles(rng, items);
  drawn |= framework_draw_items(rng, items & ITEM(DYNAMIC), 25);
  drawn |= framework_draw_items(rng, items & ITEM(WHOLE_GRAPH), drawn & ITEM(INDUCTOR) ? 90 : 25);
  drawn |= framework_draw_items(rng, items & ITEM(QUICK_COMPILE), drawn & ITEM(INDUCTOR) ? 75 : 0);
  drawn |= framework_draw_items(rng, items & ITEM(NO_CODEGEN), 70);
  framework_add_items(out, target, drawn);
  Word own;
  do // with the options that the pool gives it
    own = items & USERS_ITEMS ? pool->at[rng_below(rng, pool->count)] : (Word){"", 0};
  while (own.length && !(framework_pool_items(target, &(WordVec){&own, 1, 1}) & USERS_ITEMS));
  text_printf(out, "%s%.*s", out->length && own.length ? "," : "", WORD_ARGS(own));
}

// Inductor gets through programs many times as fast if they can share a compile.
static void compile_restrict(const Target *target, const char *passes, Profile *profile) {
  Arena arena = {0};
  Compilation c = compilation_of(target, &arena, passes);
  if (c.items & ITEM(INDUCTOR)) {
    profile->feature_off[FEATURE_VARYING_SIZES] |= !(c.items & ITEM(DYNAMIC));
    profile->feature_favoured[FEATURE_NETWORKS] |= c.dialect == DIALECT_MODEL;
  }
  arena_destroy(&arena);
}

// A back end has done its work if it got a graph, and Inductor if it made a kernel.
static void count_backend(const TorchTest *test, Trial *trial, const json_t *reply) {
  const json_t *compiled = json_object_get(json_object_get(reply, "compiled"), test->culprit);
  trial_count_pass(trial, framework_word(test->culprit),
                   !compiled                ? EFFECT_UNSEEN
                   : json_is_true(compiled) ? EFFECT_BEYOND_CLEANUP
                                            : EFFECT_NONE);
  torch_take_passes(trial, reply);
}

// With the first so many of the users' passes.
static json_t *request_for(const Compilation *c, uint32_t backend, uint32_t pass_count,
                           const Checker *checker) {
  json_t *passes = json_array();
  for (uint32_t i = 0; i < pass_count; i++)
    json_array_append_new(passes, json_pack("[ss]", c->names[i], c->stages[i]));
  return json_pack("{ss sb sb so sb}", "backend", backend_name(c, backend), "dynamic",
                   (c->items & ITEM(DYNAMIC)) != 0, "quick", (c->items & ITEM(QUICK_COMPILE)) != 0,
                   "stages", passes, "show_graph", checker->settings.wants_evidence);
}

// The guilty pass is the first with which the trial fails. If it fails with none, that failure
// stands.
static void charge_users_pass(const Compilation *c, uint32_t backend, Trial *trial) {
  if (!trial_failed(trial) || trial->failure.ours ||
      strcmp(trial->failure.culprit, item_name(backend)) != 0)
    return;
  TorchTest test = {c->dialect, c->items, .culprit = item_name(backend)};
  uint32_t count = 0;
  for (; count < c->pass_count; count++) {
    Trial fewer = *trial, *only = &fewer;
    fewer.failure.kind = FAILURE_NONE;
    fewer.evidence = (Evidence){0};
    torch_test(&test, request_for(c, backend, count, trial->checker), &only, 1);
    if (trial_failed(&fewer)) {
      *trial = fewer;
      break;
    }
  }
  if (count)
    snprintf(trial->failure.culprit, sizeof trial->failure.culprit, "%s", c->names[count - 1]);
}

static void compile_run(Target *target, Trial **trials, uint32_t count) {
  Checker *checker = trials[0]->checker;
  Compilation c = compilation_of(target, &checker->arena, trials[0]->c->passes);
  for (uint32_t backend = DYNAMO; backend <= INDUCTOR; backend++) {
    if (!(c.items & ITEM(backend)))
      continue;
    bool makes_code = backend == INDUCTOR && !(c.items & ITEM(NO_CODEGEN));
    TorchTest test = {c.dialect, c.items, .culprit = item_name(backend), .finish = count_backend};
    torch_test_together(&test, request_for(&c, backend, c.pass_count, checker), trials, count,
                        makes_code);
    for (uint32_t i = 0; i < count; i++)
      charge_users_pass(&c, backend, trials[i]);
  }
  for (uint32_t i = 0; i < count; i++) {
    framework_count_unseen(trials[i], c.items & ~BACKENDS & ~USERS_ITEMS);
    if (!(c.items & BACKENDS) || (trial_failed(trials[i]) && !trials[i]->failure.ours))
      torch_ask_eager(trials[i], c.dialect, c.items);
  }
}

// The first back end that fails alike is the guilty one.
static void compile_blame(Checker *checker, const Case *c, bool reduced, Failure *failure) {
  (void)reduced;
  const Target *target = checker->target;
  if (registry_find(&target->registry, framework_word(failure->culprit), NULL) > NO_CODEGEN)
    return;
  Compilation own = compilation_of(target, &checker->scratch, c->passes);
  ItemSet styles =
      (own.items & ~BACKENDS & ~USERS_ITEMS) | (own.pass_count ? ITEM(WHOLE_GRAPH) : 0);
  uint32_t backend = DYNAMO;
  while (backend < INDUCTOR && !(own.items & ITEM(backend)) &&
         !framework_fails_alike(checker, c, styles | ITEM(backend), failure))
    backend++;
  snprintf(failure->culprit, sizeof failure->culprit, "%s", item_name(backend));
}

static bool print_users_compile(Text *out, const Target *target, const Compilation *c,
                                uint32_t backend, Diag *diag) {
  if (!torch_script_copy(out, "passfuzz_fx.py", diag) ||
      !torch_script_copy(out, "passfuzz_fx_stages.py", diag))
    return false;
  user_passes_script(out, target);
  text_add(out, "\n\ndef compile_program():\n    stages = [");
  for (uint32_t i = 0; i < c->pass_count; i++)
    text_printf(out, "%s(\"%s\", \"%s\")", i ? ", " : "", c->names[i], c->stages[i]);
  text_printf(out,
              "]\n    backend = Backend(\"%s\", stages, Runner(PASSES))\n"
              "    return torch.compile(main, backend=backend%s)\n",
              backend_name(c, backend), c->items & ITEM(DYNAMIC) ? ", dynamic=True" : "");
  return true;
}

static bool compile_export(Checker *checker, const Case *c, const Failure *failure, Text *out,
                           Diag *diag) {
  Compilation own = compilation_of(checker->target, out->arena, c->passes);
  const char *compiled = "main";
  uint32_t backend = 0;
  for (uint32_t i = DYNAMO; i <= INDUCTOR; i++)
    backend = own.items & ITEM(i) ? i : backend;
  if (backend)
    compiled =
        arena_printf(out->arena, "torch.compile(main, backend=\"%s\"%s)", backend_names[backend],
                     own.items & ITEM(DYNAMIC) ? ", dynamic=True" : "");
  bool is_stock = !backend || !(own.items & (USERS_ITEMS | ITEM(NO_CODEGEN)));
  if (failure && is_stock &&
      torch_short_script(out, checker, c, failure, own.dialect, own.items, compiled))
    return true;
  if (!torch_script_start(out, checker, c, failure, own.dialect, own.items, false, diag))
    return false;
  if (is_stock)
    text_printf(out, "\n\ndef compile_program():\n    return %s\n", compiled);
  else if (!print_users_compile(out, checker->target, &own, backend, diag))
    return false;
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
    .restrict_profile = compile_restrict,
    .run = compile_run,
    .run_source = model_run_source,
    .blame = compile_blame,
    .usual_passes = "inductor",
    .language = &language,
    .pipeline_is_set = true,
};
