// Passes on FX graphs of ATen ops, whose result is interpreted.
#include "harness/targets/torch/torch.h"
#include "harness/targets/worker/user_passes.h"

#include <stdio.h>

#define CULPRIT_TRACER "make_fx"

// Indices in the registry. The users' passes follow the last.
enum { DYNAMIC = TORCH_STYLE_COUNT, PRE_DISPATCH, DCE, FUNCTIONALIZE, DECOMPOSE, EXPORT = DCE + 9 };
#define STYLES ITEMS(0, DCE)
// These do not promise which results share storage.
#define RETRACING ITEMS(FUNCTIONALIZE, EXPORT + 1)
#define USERS_ITEMS (~ITEMS(0, EXPORT + 1))

// clang-format off
#define PASS FRAMEWORK_PASS
static const Pass fx_passes[] = {
    FRAMEWORK_ITEM(STYLE, "dynamic", "Traces with symbolic sizes."),
    FRAMEWORK_ITEM(STYLE, "pre-dispatch", "Traces as torch.export does, with ops such as linear still whole."),
    PASS("dce", "Removes dead nodes."),
    PASS("functionalize", "Rewrites in-place ops as pure ones. The passes below start with this."),
    PASS("decompose", "Decomposes into the core ATen ops."),
    PASS("decompose-for-inductor", "Decomposes as Inductor does."),
    PASS("cse", "Merges equal nodes, as the partitioner does."),
    PASS("constant-fold", "Inductor's constant folding."),
    PASS("reinplace", "Turns pure ops into in-place ones where nothing else needs the operand."),
    PASS("joint-graph", "Inductor's decompositions, and its pattern matcher for the joint graph."),
    PASS("post-grad", "The same, then its post-grad patterns and its own re-inplacing."),
    PASS("export", "torch.export, and the module that comes back from it."),
};
// clang-format on
_Static_assert(TORCH_STYLE_COUNT + COUNT_OF(fx_passes) == EXPORT + 1, "the indices");

static bool fx_open(Target *target, const TargetOptions *options, Diag *diag) {
  (void)options;
  target->program_size = 25;
  target->input_count = 2;
  target->hang_seconds = 20;
  target->profile.favours_arrays = true;
  target->profile.feature_off[FEATURE_ALIASED_INPUTS] = true;
  Framework *framework = arena_copy(&target->arena, &torch_framework, sizeof torch_framework);
  framework->takes_plugins = true;
  bool opened = torch_open(target, framework, fx_passes, COUNT_OF(fx_passes), diag);
  target->profile.wide.ops[OP_BITCAST] = true;
  return opened;
}

static ItemSet draw_one(Rng *rng, ItemSet items) {
  for (uint32_t skipped = items ? rng_below(rng, __builtin_popcountll(items)) : 0; skipped--;)
    items &= items - 1;
  return items & -items;
}

// A user's pass mostly comes alone, or after what prepares a graph for it. The other tracers and
// those steps each take five to twenty times as long as a plain test.
static void fx_draw(const Target *target, Rng *rng, const WordVec *pool, Text *out) {
  ItemSet items = framework_pool_items(target, pool), users = items & USERS_ITEMS;
  ItemSet styles = framework_draw_items(rng, items & TORCH_STYLE_ITEMS, 20);
  styles |= framework_draw_items(rng, items & ITEM(DYNAMIC), users ? 2 : 5);
  styles |= framework_draw_items(rng, items & ITEM(PRE_DISPATCH), users ? 8 : 15);
  framework_add_items(out, target, styles);
  ItemSet stock = items & ~STYLES & ~users;
  if (users)
    stock &= rng_percent(rng, 12) ? ITEM(FUNCTIONALIZE) | ITEM(DECOMPOSE) : 0;
  framework_add_items(out, target, draw_one(rng, stock));
  framework_add_items(out, target, draw_one(rng, users));
  if (rng_percent(rng, 30))
    framework_add_items(out, target, draw_one(rng, users ? users : stock));
}

static void finish(const TorchTest *test, Trial *trial, const json_t *reply) {
  (void)test;
  torch_take_passes(trial, reply);
  bool is_tracing = strcmp(worker_text(reply, "stage"), CULPRIT_TRACER) == 0;
  bool needs_code =
      strstr(worker_text(reply, "error"), "NeedsCodegen") == worker_text(reply, "error");
  // Symbolic sizes can keep the tracer busy for many seconds, before any pass has run.
  if (needs_code || (is_tracing && worker_hung(reply))) {
    trial->failure.kind = FAILURE_NONE;
    trial_skip(trial, NO_INPUT, needs_code ? UNJUDGED_UNSUPPORTED : UNJUDGED_OVER_LIMIT);
  } else if (trial_failed(trial) && is_tracing) {
    snprintf(trial->failure.culprit, sizeof trial->failure.culprit, CULPRIT_TRACER);
  }
}

// The inputs of a graph are distinct tensors: AOTAutograd sees to that before any pass.
static void skip_shared_arguments(Trial *trial) {
  for (uint32_t i = 0; i < trial->c->inputs.count; i++) {
    const Input *input = &trial->c->inputs.at[i];
    DatumVec leaves = {0};
    wire_add_leaves(&trial->checker->arena, &leaves, input->arguments, input->argument_count);
    for (uint32_t k = 0; k < leaves.count; k++)
      if (wire_first_sharing(&leaves, k) < k)
        trial_skip(trial, i, UNJUDGED_UNSUPPORTED);
  }
}

static bool is_dynamic(ItemSet items) {
  return items & ITEM(DYNAMIC) && !(items & ITEM(EXPORT));
}

static json_t *pass_names(const Target *target, Arena *arena, const char *passes) {
  IdVec pipeline = framework_pipeline(target, arena, passes);
  json_t *names = json_array();
  for (uint32_t i = 0; i < pipeline.count; i++)
    if (!(ITEM(pipeline.at[i]) & STYLES))
      json_array_append_new(names, json_string(target->registry.passes[pipeline.at[i]]->name));
  return names;
}

static void fx_run(Target *target, Trial **trials, uint32_t count) {
  Checker *checker = trials[0]->checker;
  const char *passes = trials[0]->c->passes;
  ItemSet items = framework_items(target, &checker->arena, passes);
  for (uint32_t i = 0; i < count; i++)
    skip_shared_arguments(trials[i]);
  TorchTest test = {DIALECT_MODEL, items,
                    .culprit = items & ~STYLES ? CULPRIT_PIPELINE : CULPRIT_TRACER,
                    .finish = finish, .ignores_sharing = (items & RETRACING) != 0};
  torch_test(&test,
             json_pack("{so sb sb sb}", "graph_passes", pass_names(target, &checker->arena, passes),
                       "dynamic", is_dynamic(items), "pre_dispatch",
                       (items & ITEM(PRE_DISPATCH)) != 0, "show_graph",
                       checker->settings.wants_evidence),
             trials, count);
  for (uint32_t i = 0; i < count; i++) {
    framework_count_unseen(trials[i], items & STYLES);
    if (trial_failed(trials[i]) && !trials[i]->failure.ours)
      torch_ask_eager(trials[i], DIALECT_MODEL, items);
  }
}

static bool blames_instead(Checker *checker, const Case *c, ItemSet items, const char *culprit,
                           Failure *failure) {
  Failure cause;
  if (!framework_fails_with(checker, c, items, &cause) || cause.kind != failure->kind || cause.ours)
    return false;
  *failure = cause;
  snprintf(failure->culprit, sizeof failure->culprit, "%s", culprit);
  return true;
}

// The search by starts of the pipeline leaves out the empty one, and the step that passes share.
static void fx_blame(Checker *checker, const Case *c, bool reduced, Failure *failure) {
  (void)reduced;
  const Registry *registry = &checker->target->registry;
  ItemSet styles = framework_items(checker->target, &checker->scratch, c->passes) & STYLES;
  int culprit = registry_find(registry, framework_word(failure->culprit), NULL);
  if (culprit >= 0 && !blames_instead(checker, c, styles, CULPRIT_TRACER, failure) &&
      culprit > FUNCTIONALIZE && culprit <= EXPORT)
    blames_instead(checker, c, styles | ITEM(FUNCTIONALIZE), registry->passes[FUNCTIONALIZE]->name,
                   failure);
}

static bool fx_export(Checker *checker, const Case *c, const Failure *failure, Text *out,
                      Diag *diag) {
  const Target *target = checker->target;
  ItemSet items = framework_items(target, out->arena, c->passes);
  bool has_stock = items & ~STYLES & ~USERS_ITEMS;
  if (!torch_script_start(out, checker, c, failure, DIALECT_MODEL, items, false, diag) ||
      !torch_script_copy(out, "passfuzz_fx_recorder.py", diag) ||
      !torch_script_copy(out, "passfuzz_fx.py", diag) ||
      (has_stock && !torch_script_copy(out, "passfuzz_fx_passes.py", diag)))
    return false;
  if (items & USERS_ITEMS)
    user_passes_script(out, target);
  json_t *names = pass_names(target, out->arena, c->passes);
  text_add(out, "\n\ndef compile_program():\n    names = [");
  for (size_t i = 0; i < json_array_size(names); i++)
    text_printf(out, "%s\"%s\"", i ? ", " : "", json_string_value(json_array_get(names, i)));
  json_decref(names);
  text_printf(out, "]\n    return Traced(main, names, Runner(%s%s), dynamic=%s, pre_dispatch=%s)\n",
              has_stock ? "STOCK_PASSES" : "{}", items & USERS_ITEMS ? " | PASSES" : "",
              is_dynamic(items) ? "True" : "False", items & ITEM(PRE_DISPATCH) ? "True" : "False");
  if (items & RETRACING)
    text_add(out, "\n\nCOMPARES_STORAGE = False  # these passes do not promise to keep it\n");
  torch_script_end(out, checker, c, 0);
  return true;
}

static const TargetLanguage language = {".py", torch_accepts, fx_export, .only_runs = true};

const TargetClass target_fx = {
    .name = "fx",
    .summary = "Your passes and PyTorch's own on FX graphs, which are then interpreted",
    .open = fx_open,
    .close = torch_close,
    .read_pipeline = framework_read_pipeline,
    .draw_pipeline = fx_draw,
    .run = fx_run,
    .run_source = model_run_source,
    .blame = fx_blame,
    .language = &language,
};
