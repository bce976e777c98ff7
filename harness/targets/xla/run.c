// Most of a small compile's time is fixed, so programs share a module. What fails there is tried
// again alone, as a user would see it.
#include "harness/targets/batch.h"
#include "harness/targets/worker/wire.h"
#include "harness/targets/xla/jax.h"
#include "harness/targets/xla/xla.h"
#include "src/ir/print.h"

#include <math.h>

// A compiled program runs in microseconds, so one that hangs gets less time than its compiler.
#define RUN_SHARE_OF_TIME 0.05

enum { SURVEYED_PROGRAMS = 4 };

// A trial in a module, which runs as often as the trial with the most inputs needs. A trial with
// dynamic sizes has a member for each program that its inputs make of it.
typedef struct Member {
  Trial *trial;
  const Module *program;
  const char *users_text; // if not NULL, the whole module
  IdVec inputs;           // those to judge
  bool is_imported;
  bool is_suspect; // it has failed beside others
} Member;

typedef VEC(Member) Members;

static uint32_t input_of(const Member *member, size_t run) {
  return member->inputs.at[run % member->inputs.count];
}

static size_t count_runs(Member *const *members, uint32_t count) {
  uint64_t run_count = 0;
  for (uint32_t i = 0; i < count; i++)
    run_count = max_u64(run_count, members[i]->inputs.count);
  return run_count;
}

static json_t *list_inputs(Arena *arena, Member *const *members, uint32_t count) {
  size_t run_count = count_runs(members, count);
  json_t *inputs = json_array();
  for (size_t run = 0; run < run_count; run++) {
    DatumVec leaves = {0};
    for (uint32_t i = 0; i < count; i++) {
      const Input *input = &members[i]->trial->c->inputs.at[input_of(members[i], run)];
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
static json_t *module_of(const XlaRun *x, Member *const *members, uint32_t count) {
  Arena *arena = &x->state->arena;
  arena_reset(arena);
  const Module **programs = ARENA_ARRAY(arena, const Module *, count);
  double seconds = 0;
  for (uint32_t i = 0; i < count; i++) {
    programs[i] = members[i]->program;
    seconds = fmax(seconds, worker_seconds(members[i]->trial));
  }
  const char *text = x->flags.vmap            ? jax_export(arena, programs, count)
                     : members[0]->users_text ? members[0]->users_text
                                              : hlo_export(arena, programs, count, x->flags.styles);
  json_t *module = text ? worker_program(text, seconds) : NULL;
  json_object_set_new(module, "run_seconds", json_real(seconds * RUN_SHARE_OF_TIME));
  return module;
}

static json_t *compile_and_run(const XlaRun *x, Member *const *members, uint32_t count) {
  json_t *module = module_of(x, members, count);
  if (!module)
    return json_pack("{ss ss}", "stage", "worker", "error", "the module is too large");
  json_object_set_new(module, "inputs", list_inputs(&x->state->arena, members, count));
  json_t *request = json_pack("{ss sb sb sb}", "disabled", x->flags.disabled, "quick_codegen",
                              x->flags.quick_codegen, "vmap", x->flags.vmap, "show_hlo",
                              x->checker->settings.wants_evidence && count == 1);
  json_t *replies = worker_ask(&x->state->worker, request, json_pack("[o]", module), false);
  json_t *reply = json_incref(json_array_get(replies, 0));
  json_decref(replies);
  return reply;
}

// Tells whether the values had the types that they should.
static bool judge_runs(const json_t *runs, Member *const *members, uint32_t count) {
  for (size_t run = 0; run < count_runs(members, count); run++) {
    WireReader reader;
    const char *text = json_string_value(json_array_get(runs, run));
    wire_start(&reader, &members[0]->trial->checker->arena, text ? text : "", false);
    for (uint32_t i = 0; i < count; i++) {
      Trial *trial = members[i]->trial;
      uint32_t input = input_of(members[i], run);
      const Func *entry = ir_func(trial->c->module, module_main(trial->c->module));
      Outcome actual = trial->expected[input];
      actual.results = wire_read(&reader, trial->c->module, entry->results, entry->result_count);
      if (!actual.results) {
        if (count == 1 && !trial_failed(trial))
          symptom_of_misfit(&reader, CULPRIT_PIPELINE, &trial->failure);
        return false;
      }
      if (!trial_failed(trial) && trial->judged[input] &&
          !trial_compare(trial, input, &actual, CULPRIT_PIPELINE) && count > 1) {
        members[i]->is_suspect = true;
        trial->failure.kind = FAILURE_NONE;
      }
    }
  }
  return true;
}

static void report_trouble(Trial *trial, const json_t *reply, const char *culprit) {
  if (!trial_failed(trial))
    symptom_of_trouble(reply, culprit, "stablehlo-exporter", &trial->failure);
}

// Importing a program costs a fraction of compiling it, and most crashes come that early. Fails the
// members that crash there, and tells whether there were any.
static bool finds_import_crashes(const XlaRun *x, Attempt *attempt) {
  bool found = false;
  for (uint32_t i = 0; i < attempt->count && !x->flags.vmap; i++) {
    Member *member = attempt->members[i];
    if (member->is_imported || (found && x->checker->settings.first_failure_suffices))
      continue;
    json_t *replies = worker_ask(&x->state->worker, json_pack("{sb}", "import_only", true),
                                 json_pack("[o*]", module_of(x, &member, 1)), false);
    const json_t *reply = json_array_get(replies, 0);
    member->is_imported = true;
    if (json_object_get(reply, "died")) {
      report_trouble(member->trial, reply, CULPRIT_XLA_IMPORT);
      attempt->fates[i] = worker_hung(reply) ? FATE_HUNG : FATE_CRASHED;
      found = true;
    }
    json_decref(replies);
  }
  return found;
}

// To decline a program is no crash.
static bool declines(const char *error) {
  return strstr(error, "UNIMPLEMENTED") || strstr(error, "NotImplementedError") ||
         strstr(error, "can't be translated to XLA HLO");
}

static void settle_trouble(const XlaRun *x, Attempt *attempt, const json_t *reply) {
  attempt->timed_out = worker_hung(reply);
  bool may_be_import = json_object_get(reply, "died") && !attempt->timed_out &&
                       strcmp(worker_text(reply, "stage"), "compile") == 0;
  if ((may_be_import && finds_import_crashes(x, attempt)) || attempt->count > 1)
    return;
  Trial *trial = ((Member *)attempt->members[0])->trial;
  // Under vmap each lane runs both arms of a branch, so a loop that one guards need not end.
  bool may_hang =
      x->flags.vmap && attempt->timed_out && strcmp(worker_text(reply, "stage"), "run") == 0;
  if (may_hang || declines(worker_text(reply, "error"))) {
    trial_skip(trial, NO_INPUT, UNJUDGED_UNSUPPORTED);
    attempt->fates[0] = FATE_SETTLED;
    return;
  }
  report_trouble(trial, reply, CULPRIT_PIPELINE);
  attempt->fates[0] = attempt->timed_out ? FATE_HUNG : FATE_CRASHED;
}

static void settle_runs(Attempt *attempt, const json_t *runs) {
  Member *const *members = (Member *const *)attempt->members;
  bool is_read = judge_runs(runs, members, attempt->count);
  for (uint32_t i = 0; i < attempt->count; i++) {
    attempt->fates[i] = !is_read && attempt->count > 1 ? FATE_OPEN
                        : members[i]->is_suspect       ? FATE_SUSPECT
                                                       : FATE_SETTLED;
    members[i]->is_suspect = false;
  }
}

static void run_members(void *context, Attempt *attempt) {
  const XlaRun *x = context;
  Member *const *members = (Member *const *)attempt->members;
  // While a crash is reduced, most batches have one, so their first compile would be in vain.
  if (x->checker->settings.first_failure_suffices && finds_import_crashes(x, attempt))
    return;
  json_t *reply = compile_and_run(x, members, attempt->count);
  if (*worker_text(reply, "after") && !trial_failed(members[0]->trial))
    members[0]->trial->evidence.after =
        arena_printf(&x->checker->arena, "%s", worker_text(reply, "after"));
  if (worker_has_trouble(reply))
    settle_trouble(x, attempt, reply);
  else
    settle_runs(attempt, json_object_get(reply, "runs"));
  json_decref(reply);
}

static void leave_untested(void *context, void *member) {
  (void)context;
  trial_skip(((Member *)member)->trial, NO_INPUT, UNJUDGED_UNSUPPORTED);
}

// The reply of a survey names the passes that changed the module.
static void count_passes(const XlaRun *x, Member *member, ItemSet items, bool is_surveyed) {
  const Target *target = x->checker->target;
  json_t *replies = NULL;
  if (is_surveyed && !x->flags.vmap)
    replies = worker_ask(&x->state->worker,
                         json_pack("{ss sb sb}", "disabled", x->flags.disabled, "quick_codegen",
                                   x->flags.quick_codegen, "survey", true),
                         json_pack("[o*]", module_of(x, &member, 1)), false);
  const json_t *changes = json_object_get(json_array_get(replies, 0), "changes");
  framework_count_unseen(member->trial, items & ITEMS(0, XLA_FIRST_PASS));
  for (ItemSet left = xla_enabled(target, items); left; left &= left - 1) {
    const char *name = target->registry.passes[__builtin_ctzll(left)]->name;
    const json_t *beyond = json_object_get(changes, name);
    survey_count(&x->state->worker.survey, member->trial, framework_word(name),
                 !changes               ? EFFECT_UNSEEN
                 : !beyond              ? EFFECT_NONE
                 : json_is_true(beyond) ? EFFECT_BEYOND_CLEANUP
                                        : EFFECT_CLEANUP);
  }
  json_decref(replies);
}

static const char *text_of(Arena *arena, const Module *m) {
  Text text = {.arena = arena};
  module_print(&text, m);
  return text_string(&text);
}

static void add_members(const XlaRun *x, Members *members, Trial *trial) {
  Arena *arena = &trial->checker->arena;
  const Case *c = trial->c;
  Diag diag;
  if (!xla_takes(trial->checker->target, c->module, &diag))
    trial_skip(trial, NO_INPUT, UNJUDGED_UNSUPPORTED);
  bool is_dynamic = xla_has_dynamic_sizes(c->module);
  if (x->flags.vmap && !trial->is_given_up && !xla_jax_text(&x->state->arena, c->module))
    trial_skip(trial, NO_INPUT, UNJUDGED_UNSUPPORTED);
  const Module *program = NULL;
  Map places = {0}; // of the members, counting from 1, by their programs
  for (uint32_t input = 0; input < c->inputs.count; input++) {
    if (!trial->judged[input])
      continue;
    if (is_dynamic || !program)
      program = xla_program(arena, c->module, &c->inputs.at[input], &diag);
    if (!program) {
      trial_skip(trial, input, UNJUDGED_UNSUPPORTED);
      continue;
    }
    const char *text = is_dynamic ? text_of(arena, program) : "static";
    uint64_t *place = map_slot(arena, &places, hash_bytes(text, strlen(text)));
    if (!*place) {
      VEC_PUSH(arena, members, ((Member){trial, .program = program}));
      *place = members->count;
    }
    VEC_PUSH(arena, &members->at[*place - 1].inputs, input);
  }
}

void xla_run(Target *target, Trial **trials, uint32_t count) {
  Checker *checker = trials[0]->checker;
  Arena *arena = &checker->arena;
  XlaRun x = {checker, target->state, xla_flags(target, arena, trials[0]->c->passes)};
  ItemSet items = framework_items(target, arena, trials[0]->c->passes);
  Members members = {0};
  VEC_RESERVE(arena, &members, count + 1);
  for (uint32_t i = 0; i < count; i++)
    add_members(&x, &members, trials[i]);
  if (count == 1 && members.count)
    members.at[0].users_text = xla_users_text(target, &checker->scratch, trials[0]->c);
  batch_run(&(Batch){&x, run_members, leave_untested, checker->settings.first_failure_suffices},
            members.at, sizeof *members.at, members.count);
  uint32_t surveyed = survey_size(&x.state->worker.survey, trials[0], count, SURVEYED_PROGRAMS);
  for (uint32_t i = 0; checker->stats && i < members.count; i++)
    if (!i || members.at[i].trial != members.at[i - 1].trial)
      count_passes(&x, &members.at[i], items, i < surveyed && !trial_failed(members.at[i].trial));
}
