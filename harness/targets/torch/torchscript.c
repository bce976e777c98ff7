#include "harness/process/locate.h"
#include "harness/targets/torch/torch.h"
#include "harness/targets/worker/pipeline.h"
#include "harness/targets/worker/python.h"
#include "harness/targets/worker/subset.h"
#include "src/support/file.h"

#include <stdio.h>

#define COMPOSED_PASSES "passfuzz_torch_passes.py"

// The first three are no passes: they say how the program gets in and out, wherever they stand.
enum { FRONTEND, EXECUTOR, ALIAS_DB, FIRST_PASS };

// clang-format off
#define PASS(pass_name, pass_summary) {.name = (pass_name), .summary = (pass_summary)}
static const Pass torchscript_passes[] = {
    PASS("frontend", "Compiles Python source, as torch.jit.script does, instead of parsing IR."),
    PASS("executor", "Runs on the default executor, which optimizes, instead of the interpreter."),
    PASS("alias_db", "Checks the alias database against what the oracle saw."),
    PASS("dce_graph", "Removes dead code, with the alias database."),
    PASS("cse", "Merges equal nodes."),
    PASS("constant_propagation", "Folds constants, tensors and constant branches included."),
    PASS("constant_propagation_immutable_types", "Folds constants that cannot be written."),
    PASS("constant_pooling", "Merges equal constants."),
    PASS("peephole", "Simplifies tensor, number, list and branch idioms."),
    PASS("peephole_list_idioms", "Folds the lengths, items and slices of known lists."),
    PASS("refine_list_len", "The same, with the lengths that branch conditions imply."),
    PASS("refine_integer_values", "Uses the integer values that branch conditions imply."),
    PASS("refine_tuple_types", "Narrows the types of tuples."),
    PASS("remove_mutation", "Turns in-place ops and list writes into pure ones."),
    PASS("batch_mm", "Merges matrix products."),
    PASS("loop_unrolling", "Unrolls small loops."),
    PASS("constant_loop_unrolling", "Unrolls loops with a constant trip count."),
    PASS("inline", "Inlines calls, which only the front end leaves."),
    PASS("canonicalize", "Rebuilds the graph with its values renumbered."),
    PASS("create_functional_graphs", "Groups nodes that touch no written value, and inlines them."),
    PASS("create_autodiff_subgraphs", "Groups differentiable nodes, and inlines them."),
    PASS("move_before", "Moves each node up where the alias database allows it."),
    PASS("move_after", "Moves each node down where the alias database allows it."),
};
// clang-format on

// Telling whether a pass changed the graph costs as much as the pass, so after the first programs
// only a sample counts under the pass's name.
enum { COUNTED_AT_FIRST = 200, COUNTED_ONE_IN = 16 };
// The executor profiles in its first run, and optimizes after that.
enum { EXECUTOR_REPEATS = 2 };

static bool torchscript_open(Target *target, const TargetOptions *options, Diag *diag) {
  (void)options;
  framework_register(target, torchscript_passes, COUNT_OF(torchscript_passes));
  target->program_size = 40;
  target->input_count = 3;
  target->hang_seconds = 10;
  return torch_open(target, diag);
}

static bool torchscript_check_pipeline(Target *target, const char *passes, Diag *diag) {
  if (!framework_check_pipeline(target, passes, diag))
    return false;
  TorchState *state = target->state;
  const json_t *known = json_object_get(state->worker.greeting, "passes");
  arena_reset(&state->arena);
  IdVec pipeline = framework_pipeline(target, &state->arena, passes);
  for (uint32_t i = 0; known && i < pipeline.count; i++) {
    const char *name = torchscript_passes[pipeline.at[i]].name;
    if (pipeline.at[i] >= FIRST_PASS && !json_object_get(known, name))
      return diag_fail(diag, "%s has no pass '%s'", target->version, name);
  }
  return true;
}

// What users run is `frontend,executor`, so that gets a share of its own.
static void torchscript_draw(const Target *target, Rng *rng, const WordVec *pool, Text *out) {
  (void)target;
  if (framework_pool_has(pool, "frontend") && framework_pool_has(pool, "executor") &&
      rng_percent(rng, 6)) {
    text_add(out, "frontend,executor");
    return;
  }
  for (int32_t left = rng_between(rng, 1, 4); left > 0 && pool->count; left--)
    framework_pipeline_add(out, pool->at[rng_below(rng, pool->count)]);
}

static void count_passes(Trial *trial, const IdVec *pipeline, const json_t *reply, bool by_name) {
  size_t ran = 0;
  for (uint32_t i = 0; i < pipeline->count; i++) {
    bool changed = pipeline->at[i] >= FIRST_PASS &&
                   json_array_get(json_object_get(reply, "changed"), ran++) == json_true();
    trial_count_pass(trial, framework_word(by_name ? torchscript_passes[pipeline->at[i]].name : ""),
                     changed);
  }
}

// The worker's stage may say more than that the pipeline is guilty.
static void place_trouble(Trial *trial, const json_t *reply) {
  const char *stage = worker_text(reply, "stage");
  Failure *failure = &trial->failure;
  if (strcmp(stage, "lint") == 0 && json_object_get(reply, "error"))
    failure->kind = FAILURE_INVALID_IR;
  if (registry_find(&trial->checker->target->registry, framework_word(stage), NULL) >= 0)
    snprintf(failure->culprit, sizeof failure->culprit, "%s", stage);
  if (failure->ours)
    snprintf(failure->culprit, sizeof failure->culprit, "pytorch-exporter");
}

static void run_passes(Trial *trial, const IdVec *pipeline, const char *text) {
  Checker *checker = trial->checker;
  TorchState *state = checker->target->state;
  json_t *names = json_array();
  for (uint32_t i = 0; i < pipeline->count; i++)
    if (pipeline->at[i] >= FIRST_PASS)
      json_array_append_new(names, json_string(torchscript_passes[pipeline->at[i]].name));
  bool executor = framework_pipeline_has(pipeline, EXECUTOR);
  bool counted = checker->stats &&
                 (state->run_count++ < COUNTED_AT_FIRST || state->run_count % COUNTED_ONE_IN == 0);
  json_t *request =
      json_pack("{ss so sb sb sb}", framework_pipeline_has(pipeline, FRONTEND) ? "source" : "graph",
                text, "passes", names, "executor", executor, "count_changes", counted, "show_graph",
                checker->wants_evidence);
  json_t *reply = torch_test(trial, request, executor ? EXECUTOR_REPEATS : 0,
                             pipeline->count ? CULPRIT_PIPELINE : "interpreter");
  if (worker_has_trouble(reply))
    place_trouble(trial, reply);
  count_passes(trial, pipeline, reply, counted);
  if (*worker_text(reply, "after"))
    trial->evidence.after = arena_printf(&checker->arena, "%s", worker_text(reply, "after"));
  json_decref(reply);
}

static void run_trial(Target *target, Trial *trial) {
  Arena *arena = &trial->checker->arena;
  IdVec pipeline = framework_pipeline(target, arena, trial->c->passes);
  bool audits = framework_pipeline_has(&pipeline, ALIAS_DB);
  Dialect dialect = framework_pipeline_has(&pipeline, FRONTEND) ? DIALECT_PYTHON : DIALECT_GRAPH;
  TorchProgram program = torch_start_trial(trial, audits ? DIALECT_GRAPH : dialect);
  if (program.text && audits) {
    torch_audit_aliases(trial, &program);
    if (trial_failed(trial))
      trial->evidence.after = arena_printf(arena, "%s", program.text);
    else if (dialect != DIALECT_GRAPH)
      program = torch_start_trial(trial, dialect);
  }
  if (program.text && !trial_failed(trial))
    run_passes(trial, &pipeline, program.text);
  if (trial_failed(trial) && !trial->failure.ours)
    torch_ask_eager(trial);
}

static void torchscript_run(Target *target, Trial **trials, uint32_t count) {
  torch_run_each(target, trials, count, run_trial);
}

// Most passes trust the alias database, so one hole in it shows under many names. If it is wrong
// about what is left of a program after reduction, then that hole is the bug.
static void torchscript_blame(Checker *checker, const Case *c, bool reduced, Failure *failure) {
  if (!reduced || failure->ours || failure->kind != FAILURE_WRONG_RESULT)
    return;
  Case audited = *c;
  audited.passes = torchscript_passes[ALIAS_DB].name;
  Failure miss = {0};
  Arena arena = {0};
  if (check_isolated(checker, &audited, &arena, &miss, NULL) &&
      miss.kind == FAILURE_UNSOUND_ANALYSIS) {
    Failure seen = *failure;
    failure_set(failure, seen.kind, miss.culprit, miss.signature, "%s\nIt shows under %s, since %s",
                seen.detail, seen.culprit, miss.detail);
    failure->input = seen.input;
  } else {
    subset_sign(c->module, failure);
  }
  arena_destroy(&arena);
}

// The text of a function in the worker's own file, or an empty word if the pass is a plain one.
static Word composed_pass(Arena *arena, const Source *file, const char *name) {
  const char *start = strstr(file->chars, arena_printf(arena, "\ndef %s(", name));
  if (!start)
    return (Word){"", 0};
  const char *end = strstr(start, "\n\n");
  return (Word){start, end ? (size_t)(end + 1 - start) : strlen(start)};
}

static bool print_compile(Text *out, Arena *arena, const IdVec *pipeline, Diag *diag) {
  const char *path = locate_own_file(arena, COMPOSED_PASSES);
  Source file;
  if (!file_read(arena, path ? path : COMPOSED_PASSES, &file, diag))
    return false;
  Text steps = {.arena = arena};
  for (uint32_t i = 0; i < pipeline->count; i++) {
    if (pipeline->at[i] < FIRST_PASS)
      continue;
    const char *name = torchscript_passes[pipeline->at[i]].name;
    Word function = composed_pass(arena, &file, name);
    if (function.length && !framework_pipeline_has(&(IdVec){pipeline->at, i, i}, pipeline->at[i]))
      text_printf(out, "\n%.*s", (int)function.length, function.chars);
    text_printf(&steps,
                function.length ? "    graph = %s(graph)\n" : "    torch._C._jit_pass_%s(graph)\n",
                name);
  }
  bool frontend = framework_pipeline_has(pipeline, FRONTEND);
  bool executor = framework_pipeline_has(pipeline, EXECUTOR);
  text_add(out, "\n\ndef compile_program():\n");
  if (frontend && executor && !steps.length) {
    text_add(out, "    return torch.jit.CompilationUnit(PROGRAM).main\n");
    return true;
  }
  text_printf(
      out, "%s%s    torch._C._jit_pass_lint(graph)\n%s",
      frontend ? "    global unit  # owns the functions that the graph calls\n"
                 "    unit = torch.jit.CompilationUnit(PROGRAM)\n"
                 "    graph = unit.main.graph\n"
               : "    graph = torch._C.parse_ir(PROGRAM)\n",
      text_string(&steps),
      executor ? "    return torch._C._create_function_from_graph(\"main\", graph)\n"
               : "    return lambda *arguments: torch._C._jit_interpret_graph(graph, arguments)\n");
  return true;
}

static const char script_audit[] =
    "\n\ndef main():\n"
    "    print(f\"PyTorch {torch.__version__}\")\n"
    "    graph = torch._C.parse_ir(PROGRAM)\n"
    "    values, blocks = {}, [graph.block()]\n"
    "    for block in blocks:\n"
    "        values.update({value.debugName(): value for value in block.inputs()})\n"
    "        for node in block.nodes():\n"
    "            values.update({value.debugName(): value for value in node.outputs()})\n"
    "            blocks.extend(node.blocks())\n"
    "    aliases, differs = graph.alias_db(), False\n"
    "    for names in SEEN:\n"
    "        query = \"may_contain_alias\" if len(names) == 2 else \"has_writers\"\n"
    "        answer = getattr(aliases, query)(*(values[name] for name in names))\n"
    "        print(f\"{query}{names}: expected: True, actual: {answer}\")\n"
    "        differs |= not answer\n"
    "    print(\"DIFFERENT\" if differs else \"same\")\n"
    "    return differs\n"
    "\n\nif __name__ == \"__main__\":\n"
    "    sys.exit(main())\n";

static bool torchscript_export(Checker *checker, const Case *c, const Failure *failure, Text *out,
                               Diag *diag) {
  TorchState *state = checker->target->state;
  Arena arena = {0};
  IdVec pipeline = framework_pipeline(checker->target, &arena, c->passes);
  bool audits = failure ? failure->kind == FAILURE_UNSOUND_ANALYSIS
                        : pipeline.count == 1 && pipeline.at[0] == ALIAS_DB;
  bool as_source = !audits && framework_pipeline_has(&pipeline, FRONTEND);
  bool done = torch_script_start(out, checker, c, failure,
                                 as_source ? DIALECT_PYTHON : DIALECT_GRAPH, true, diag);
  if (done && audits) {
    text_add(out,
             "\n# Pairs that share storage in some run, and single values that are written.\n");
    torch_print_alias_facts(out, &state->arena, c, checker->target->profile.avoided);
    text_add(out, script_audit);
  } else if (done) {
    done =
        print_compile(out, &arena, &pipeline, diag) &&
        torch_script_end(out, checker, c,
                         framework_pipeline_has(&pipeline, EXECUTOR) ? EXECUTOR_REPEATS : 0, diag);
  }
  arena_destroy(&arena);
  return done;
}

const TargetClass target_torchscript = {
    .name = "torchscript",
    .summary = "PyTorch's TorchScript: its passes, its alias database and its default executor",
    .open = torchscript_open,
    .close = torch_close,
    .check_pipeline = torchscript_check_pipeline,
    .draw_pipeline = torchscript_draw,
    .accepts = torch_accepts,
    .run = torchscript_run,
    .blame = torchscript_blame,
    .export_case = torchscript_export,
    .export_suffix = ".py",
};
