// Most of a small compile's time is fixed, so programs share a module. What fails there is tried
// again alone, as a user would see it.
#include "harness/targets/worker/wire.h"
#include "harness/targets/xla/xla.h"

#include <math.h>

// A compiled program runs in microseconds, so one that hangs gets less time than its compiler.
#define RUN_SHARE_OF_TIME 0.05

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

typedef struct XlaRun {
  Checker *checker;
  XlaState *state;
  XlaFlags flags;
} XlaRun;

// NULL if the module is too large.
static json_t *module_of(const XlaRun *x, const Member *members, uint32_t count) {
  Arena *arena = &x->state->arena;
  arena_reset(arena);
  const Module **programs = ARENA_ARRAY(arena, const Module *, count);
  double seconds = 0;
  for (uint32_t i = 0; i < count; i++) {
    programs[i] = members[i].trial->c->module;
    seconds = fmax(seconds, worker_seconds(members[i].trial));
  }
  const char *text = hlo_export(arena, programs, count, x->flags.styles);
  json_t *module = text ? worker_program(text, seconds) : NULL;
  json_object_set_new(module, "run_seconds", json_real(seconds * RUN_SHARE_OF_TIME));
  return module;
}

static json_t *compile_and_run(const XlaRun *x, const Member *members, uint32_t count) {
  json_t *module = module_of(x, members, count);
  if (!module)
    return json_pack("{ss ss}", "stage", "worker", "error", "the module is too large");
  json_object_set_new(module, "inputs", list_inputs(&x->state->arena, members, count));
  json_t *request = json_pack("{ss sb sb}", "disabled", x->flags.disabled, "quick_codegen",
                              x->flags.quick_codegen, "show_hlo",
                              x->checker->settings.wants_evidence && count == 1);
  json_t *replies = worker_ask(&x->state->worker, request, json_pack("[o]", module), false);
  json_t *reply = json_incref(json_array_get(replies, 0));
  json_decref(replies);
  return reply;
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
        symptom_of_misfit(&reader, CULPRIT_PIPELINE, &trial->failure);
        return false;
      }
      if (!trial_failed(trial))
        trial_compare(trial, input, &actual, CULPRIT_PIPELINE);
    }
  }
  return true;
}

static void report_trouble(Trial *trial, const json_t *reply, const char *culprit) {
  symptom_of_trouble(reply, culprit, "stablehlo-exporter", &trial->failure);
}

// Importing a program costs a fraction of compiling it, and most crashes come that early. Fails the
// members that crash there, moves those still to test to the front, and gives their number.
static uint32_t drop_import_crashes(const XlaRun *x, Member *members, uint32_t count) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < count; i++) {
    Member member = members[i];
    json_t *replies = worker_ask(&x->state->worker, json_pack("{sb}", "import_only", true),
                                 json_pack("[o*]", module_of(x, &member, 1)), false);
    const json_t *reply = json_array_get(replies, 0);
    if (json_object_get(reply, "died")) {
      report_trouble(member.trial, reply, CULPRIT_XLA_IMPORT);
      count = x->checker->settings.first_failure_suffices ? 0 : count;
    } else {
      members[kept++] = member;
    }
    json_decref(replies);
  }
  return kept;
}

static void run_members(const XlaRun *x, Member *members, uint32_t count);

static void run_parts(const XlaRun *x, Member *members, uint32_t count, uint32_t part) {
  for (uint32_t i = 0; i < count; i++)
    members[i].trial->failure.kind = FAILURE_NONE;
  for (uint32_t i = 0; i < count; i += part)
    run_members(x, members + i, (uint32_t)min_u64(part, count - i));
}

static void recover(const XlaRun *x, Member *members, uint32_t count, const json_t *reply) {
  bool crashed = json_object_get(reply, "died") && !worker_hung(reply);
  bool may_be_import = crashed && strcmp(worker_text(reply, "stage"), "compile") == 0;
  uint32_t kept = may_be_import ? drop_import_crashes(x, members, count) : count;
  if (kept < count)
    run_parts(x, members, kept, kept);
  else if (count == 1)
    report_trouble(members->trial, reply, CULPRIT_PIPELINE);
  else // a crash tends to come early and cost little; a hang costs its whole limit each time
    run_parts(x, members, count, worker_hung(reply) ? 1 : (count + 1) / 2);
}

static void run_members(const XlaRun *x, Member *members, uint32_t count) {
  json_t *reply = compile_and_run(x, members, count);
  if (*worker_text(reply, "after"))
    members->trial->evidence.after =
        arena_printf(&x->checker->arena, "%s", worker_text(reply, "after"));
  if (worker_has_trouble(reply)) {
    recover(x, members, count, reply);
  } else if (!judge_runs(json_object_get(reply, "runs"), members, count) && count > 1) {
    run_parts(x, members, count, (count + 1) / 2);
  } else {
    for (uint32_t i = 0; count > 1 && i < count; i++)
      if (trial_failed(members[i].trial))
        run_parts(x, members + i, 1, 1);
  }
  json_decref(reply);
}

void xla_run(Target *target, Trial **trials, uint32_t count) {
  Checker *checker = trials[0]->checker;
  Arena *arena = &checker->arena;
  XlaRun x = {checker, target->state, xla_flags(target, arena, trials[0]->c->passes)};
  ItemSet items = framework_items(target, arena, trials[0]->c->passes);
  VEC(Member) members = {0};
  for (uint32_t i = 0; i < count; i++) {
    Member member = {.trial = trials[i]};
    Diag diag;
    if (!xla_checked_export(target, trials[i]->c->module, x.flags.styles, &diag))
      trial_skip(trials[i], NO_INPUT, UNJUDGED_UNSUPPORTED);
    for (uint32_t input = 0; input < trials[i]->c->inputs.count; input++)
      if (trials[i]->judged[input])
        VEC_PUSH(arena, &member.inputs, input);
    if (member.inputs.count) {
      VEC_PUSH(arena, &members, member);
      framework_count_items(trials[i], items);
    }
  }
  // While a crash is reduced, most batches have one, so their first compile would be in vain.
  if (checker->settings.first_failure_suffices)
    members.count = drop_import_crashes(&x, members.at, members.count);
  if (members.count)
    run_members(&x, members.at, members.count);
}
