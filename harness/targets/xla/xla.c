#include "harness/targets/xla/xla.h"

#include "harness/targets/worker/pipeline.h"
#include "harness/targets/worker/subset.h"
#include "harness/targets/worker/wire.h"
#include "harness/targets/xla/emit.h"

#include <math.h>
#include <stdio.h>

enum { XLA_TYPES = 1 << TYPE_SCALAR | 1 << TYPE_TENSOR | 1 << TYPE_TUPLE };
// A compiled program runs in microseconds, so one that hangs gets less time than its compiler.
#define RUN_SHARE_OF_TIME 0.05

static const Framework jaxlib = {"jaxlib", "passfuzz_xla.py", "pip install jax==0.10.2", "0.10."};

// The passes that the CPU pipeline can do without. Those that mostly clear the way for others come
// first, since blame names the last one that a failure needs.
// clang-format off
#define PASS(pass_name, pass_summary) {.name = (pass_name), .summary = (pass_summary)}
static const Pass xla_passes[] = {
    PASS("default", "The whole pipeline. Without it, the passes below run only if they are named."),
    PASS("quick-codegen", "Generates code at -O0 with the older emitters, several times faster."),
    PASS("call-inliner", "Inlines calls."),
    PASS("tuple-simplifier", "Removes tuples that are only taken apart."),
    PASS("cse", "Merges equal instructions."),
    PASS("constant_folding", "Evaluates instructions whose operands are constants."),
    PASS("algsimp", "Simplifies algebra, slices, reshapes and the like."),
    PASS("fusion", "Joins instructions into one loop."),
    PASS("reshape-mover", "Moves reshapes and transposes past element-wise instructions."),
    PASS("transpose-folding", "Folds transposes into matrix products."),
    PASS("gemv-rewriter", "Turns matrix-vector products into matrix products."),
    PASS("dot-library-rewriter", "Hands products and reductions to a kernel library."),
    PASS("tree_reduction_rewriter", "Splits long reductions."),
    PASS("simplify-conditional", "Folds constant branches, and drops unused operands and results."),
    PASS("while-loop-constant-sinking", "Moves constants into loops."),
    PASS("while-loop-invariant-code-motion", "Moves invariant instructions out of loops."),
    PASS("simplify-while-loops", "Removes loops of no or one trip, and unused carried values."),
    PASS("while-loop-trip-count-annotator", "Gives loops their trip counts."),
    PASS("small-while-loop-hoisting", "Compiles a small loop as one kernel."),
};
// clang-format on

static bool xla_open(Target *target, const TargetOptions *options, Diag *diag) {
  (void)options;
  framework_register(target, xla_passes, COUNT_OF(xla_passes));
  Profile *profile = &target->profile;
  subset_restrict(profile);
  for (OpKind kind = 0; kind < OP_KIND_COUNT; kind++) {
    OpFamily family = op_table[kind].family;
    profile->op_off[kind] |= family == FAMILY_BUFFER || family == FAMILY_EFFECT ||
                             kind == OP_CONCAT_LIST ||
                             (family == FAMILY_DATA && kind != OP_TUPLE && kind != OP_PROJECT);
  }
  profile->feature_off[FEATURE_BUFFERS] = true;
  target->default_pool = "default,quick-codegen";
  target->batch_size = 16;
  target->program_size = 50;
  target->input_count = 8;
  target->hang_seconds = 10;
  XlaState *state = ARENA_ZEROED(&target->arena, XlaState, 1);
  target->state = state;
  return worker_open(&state->worker, &jaxlib, target, diag);
}

static void xla_close(Target *target) {
  XlaState *state = target->state;
  worker_close(&state->worker);
  arena_destroy(&state->arena);
}

// XLA's passes run in its own order, so a pipeline is a set.
static void xla_draw(const Target *target, Rng *rng, const WordVec *pool, Text *out) {
  (void)target;
  for (uint32_t i = 0; i < pool->count; i++)
    if (word_is(pool->at[i], xla_passes[XLA_DEFAULT].name) || rng_percent(rng, 85))
      framework_pipeline_add(out, pool->at[i]);
}

XlaFlags xla_flags(const Target *target, Arena *arena, const char *passes) {
  IdVec pipeline = framework_pipeline(target, arena, passes);
  Text disabled = {.arena = arena};
  for (uint32_t i = XLA_FIRST_PASS; i < COUNT_OF(xla_passes); i++)
    if (!framework_pipeline_has(&pipeline, XLA_DEFAULT) && !framework_pipeline_has(&pipeline, i))
      framework_pipeline_add(&disabled, framework_word(xla_passes[i].name));
  return (XlaFlags){text_string(&disabled), framework_pipeline_has(&pipeline, XLA_QUICK_CODEGEN)};
}

const char *xla_checked_export(const Target *target, const Module *m, Diag *diag) {
  XlaState *state = target->state;
  arena_reset(&state->arena);
  if (!subset_accepts(target, &state->arena, m, XLA_TYPES, diag))
    return NULL;
  const char *text = hlo_export(&state->arena, &m, 1);
  if (!text)
    diag_fail(diag, "the program is too large for the target xla");
  return text;
}

static bool xla_accepts(const Target *target, const Case *c, Diag *diag) {
  return xla_checked_export(target, c->module, diag) != NULL;
}

// A trial in a module, which runs as often as the trial with the most inputs needs.
typedef struct Member {
  Trial *trial;
  IdVec inputs; // those to judge
} Member;

static uint32_t input_of(const Member *member, size_t run) {
  return member->inputs.at[run % member->inputs.count];
}

static json_t *list_inputs(Arena *arena, const Member *members, uint32_t count) {
  uint64_t run_count = 0;
  for (uint32_t i = 0; i < count; i++)
    run_count = max_u64(run_count, members[i].inputs.count);
  json_t *inputs = json_array();
  for (size_t run = 0; run < run_count; run++) {
    DatumVec leaves = {0};
    for (uint32_t i = 0; i < count; i++) {
      const Input *input = &members[i].trial->c->inputs.at[input_of(&members[i], run)];
      wire_add_leaves(arena, &leaves, input->arguments, input->argument_count);
    }
    json_array_append_new(inputs, wire_input(arena, &leaves, false));
  }
  return inputs;
}

static json_t *compile_and_run(Target *target, const Member *members, uint32_t count) {
  XlaState *state = target->state;
  Arena *arena = &state->arena;
  arena_reset(arena);
  const Module **programs = ARENA_ARRAY(arena, const Module *, count);
  double seconds = 0;
  for (uint32_t i = 0; i < count; i++) {
    programs[i] = members[i].trial->c->module;
    seconds = fmax(seconds, worker_seconds(members[i].trial));
  }
  const char *text = hlo_export(arena, programs, count);
  if (!text)
    return json_pack("{ss ss}", "stage", "worker", "error", "the module is too large");
  const Checker *checker = members->trial->checker;
  XlaFlags flags = xla_flags(target, arena, members->trial->c->passes);
  json_t *request =
      json_pack("{ss ss sb sb sb sf so}", "module", text, "disabled", flags.disabled,
                "quick_codegen", flags.quick_codegen, "import_only", state->import_only, "show_hlo",
                checker->wants_evidence && count == 1, "run_seconds", seconds * RUN_SHARE_OF_TIME,
                "inputs", list_inputs(arena, members, count));
  return worker_ask(&state->worker, request, seconds);
}

// Tells whether the values had the types that they should.
static bool judge_runs(const json_t *runs, const Member *members, uint32_t count) {
  for (size_t run = 0; run < json_array_size(runs); run++) {
    WireReader reader;
    const char *text = json_string_value(json_array_get(runs, run));
    wire_start(&reader, &members->trial->checker->arena, text ? text : "", false);
    for (uint32_t i = 0; i < count; i++) {
      Trial *trial = members[i].trial;
      uint32_t input = input_of(&members[i], run);
      const Func *entry = ir_func(trial->c->module, module_main(trial->c->module));
      Outcome actual = trial->expected[input];
      actual.results = wire_read(&reader, trial->c->module, entry->results, entry->result_count);
      if (!actual.results) {
        failure_set(&trial->failure, FAILURE_WRONG_RESULT, CULPRIT_PIPELINE, "",
                    "a value has the wrong type or shape: %s", reader.diag.message);
        return false;
      }
      if (!trial_failed(trial))
        trial_compare(trial, input, &actual, CULPRIT_PIPELINE);
    }
  }
  return true;
}

static void report_trouble(Trial *trial, const json_t *reply) {
  Failure *failure = &trial->failure;
  worker_describe_trouble(reply, CULPRIT_PIPELINE, failure);
  // These are the words of MLIR's parser and verifier.
  failure->ours |= strstr(worker_text(reply, "error"), "Unable to parse module") != NULL;
  if (failure->ours)
    snprintf(failure->culprit, sizeof failure->culprit, "stablehlo-exporter");
}

// Importing a program costs a fraction of compiling it, and most crashes come that early. Fails the
// members that crash there, moves the others to the front, and gives their number.
static uint32_t drop_import_crashes(Target *target, Member *members, uint32_t count) {
  XlaState *state = target->state;
  uint32_t kept = 0;
  state->import_only = true;
  for (uint32_t i = 0; i < count; i++) {
    Member member = members[i];
    json_t *reply = compile_and_run(target, &member, 1);
    if (json_object_get(reply, "died")) {
      report_trouble(member.trial, reply);
    } else {
      members[i] = members[kept];
      members[kept++] = member;
    }
    json_decref(reply);
  }
  state->import_only = false;
  return kept;
}

// Most of a small compile's time is fixed, so programs share a module. What fails there is tried
// again alone, as a user would see it.
static void run_members(Target *target, Member *members, uint32_t count) {
  json_t *reply = compile_and_run(target, members, count);
  bool is_lost =
      worker_has_trouble(reply) || !judge_runs(json_object_get(reply, "runs"), members, count);
  // A crash tends to come early and cost little; a hang costs its whole limit each time.
  uint32_t part = worker_hung(reply) || !is_lost ? 1 : (count + 1) / 2;
  Trial *first = members->trial;
  if (count == 1 && worker_has_trouble(reply))
    report_trouble(first, reply);
  if (*worker_text(reply, "after"))
    first->evidence.after = arena_printf(&first->checker->arena, "%s", worker_text(reply, "after"));
  bool crashed = json_object_get(reply, "died") && !worker_hung(reply);
  json_decref(reply);
  uint32_t kept = crashed && count > 1 ? drop_import_crashes(target, members, count) : count;
  if (kept < count) {
    if (kept)
      run_members(target, members, kept);
    return;
  }
  for (uint32_t i = 0; count > 1 && i < count; i += part) {
    uint32_t size = (uint32_t)min_u64(part, count - i);
    if (!is_lost && !trial_failed(members[i].trial))
      continue;
    for (uint32_t k = i; k < i + size; k++)
      members[k].trial->failure.kind = FAILURE_NONE;
    run_members(target, members + i, size);
  }
}

static void xla_run(Target *target, Trial **trials, uint32_t count) {
  Arena *arena = &trials[0]->checker->arena;
  VEC(Member) members = {0};
  IdVec pipeline = framework_pipeline(target, arena, trials[0]->c->passes);
  for (uint32_t i = 0; i < count; i++) {
    Member member = {.trial = trials[i]};
    Diag diag;
    if (!xla_accepts(target, trials[i]->c, &diag))
      trial_skip(trials[i], NO_INPUT, UNJUDGED_UNSUPPORTED);
    for (uint32_t input = 0; input < trials[i]->c->inputs.count; input++)
      if (trials[i]->judged[input])
        VEC_PUSH(arena, &member.inputs, input);
    if (!member.inputs.count)
      continue;
    VEC_PUSH(arena, &members, member);
    for (uint32_t k = 0; k < pipeline.count; k++)
      trial_count_pass(trials[i], framework_word(xla_passes[pipeline.at[k]].name), true);
  }
  if (members.count)
    run_members(target, members.at, members.count);
}

const TargetClass target_xla = {
    .name = "xla",
    .summary = "XLA's CPU compiler, from StableHLO, as jaxlib ships it",
    .open = xla_open,
    .close = xla_close,
    .check_pipeline = framework_check_pipeline,
    .draw_pipeline = xla_draw,
    .accepts = xla_accepts,
    .run = xla_run,
    .blame = xla_blame,
    .export_case = xla_export_script,
    .export_suffix = ".py",
};
