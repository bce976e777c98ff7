// Many programs in one compile. Most of Inductor's time goes to starting the C++ compiler, which
// then happens once.
#include "harness/targets/batch.h"
#include "harness/targets/torch/torch.h"

typedef struct Member {
  Trial *trial;
  const char *text;
  IdVec inputs; // those that are judged
} Member;

typedef struct Group {
  const TorchTest *test;
  json_t *request;
} Group;

static DatumVec leaves_of(Arena *arena, const Input *input) {
  DatumVec leaves = {0};
  wire_add_leaves(arena, &leaves, input->arguments, input->argument_count);
  return leaves;
}

// Otherwise the second would make all the programs compile again.
static bool share_one_compile(const DatumVec *first, const DatumVec *second, bool is_dynamic) {
  for (uint32_t i = 0; i < first->count; i++) {
    const Datum *a = first->at[i], *b = second->at[i];
    if (a->kind == TYPE_SCALAR ? wire_is_number(a->elem) && a->cell != b->cell
        : a->kind == TYPE_TENSOR
            ? !is_dynamic && !shapes_equal(&a->shape, &b->shape)
            : memcmp(a->strides, b->strides, sizeof a->strides) != 0 || a->offset != b->offset ||
                  !shapes_equal(&a->shape, &b->shape) ||
                  wire_first_sharing(first, i) != wire_first_sharing(second, i))
      return false;
  }
  return true;
}

static bool can_join(const Group *group, Member *member) {
  Trial *trial = member->trial;
  Arena *arena = &trial->checker->arena;
  bool is_dynamic = json_is_true(json_object_get(group->request, "dynamic"));
  TorchProgram program =
      torch_checked_program(trial->checker->target, trial->c->module, group->test->dialect,
                            group->test->items, &(Diag){0});
  if (!program.text || !program.is_whole || model_of_case(trial->checker->target, trial->c))
    return false;
  member->text = arena_printf(arena, "%s", program.text);
  DatumVec first = {0};
  for (uint32_t i = 0; i < trial->c->inputs.count; i++) {
    if (!trial->judged[i])
      continue;
    DatumVec leaves = leaves_of(arena, &trial->c->inputs.at[i]);
    first = member->inputs.count ? first : leaves;
    if (!share_one_compile(&first, &leaves, is_dynamic))
      return false;
    VEC_PUSH(arena, &member->inputs, i);
  }
  return member->inputs.count;
}

// A member with fewer inputs than the others gets its last again.
static uint32_t input_in(const Member *member, uint32_t round) {
  return member->inputs.at[min_u64(round, member->inputs.count - 1)];
}

// Each program stands in a function of its own, which keeps its names apart.
static const char *joint_text(Arena *arena, Member *const *members, uint32_t count) {
  Text text = {.arena = arena}, calls = {.arena = arena};
  for (uint32_t i = 0, first = 0; i < count; i++) {
    text_printf(&text, "def scope():\n ");
    for (const char *at = members[i]->text; *at; at++) {
      text_add_char(&text, *at);
      text_add(&text, *at == '\n' ? " " : "");
    }
    text_printf(&text, "return main\nmain%u = scope()\n", i);
    uint32_t end = first + leaves_of(arena, members[i]->trial->c->inputs.at).count;
    text_printf(&calls, "main%u(*a[%u:%u]), ", i, first, end);
    first = end;
  }
  text_printf(&text, "def main(*a):\n return %s\n", text_string(&calls));
  return text_string(&text);
}

static json_t *joint_program(Arena *arena, Member *const *members, uint32_t count) {
  double seconds = 0;
  uint32_t rounds = 0;
  for (uint32_t i = 0; i < count; i++) {
    seconds =
        seconds > worker_seconds(members[i]->trial) ? seconds : worker_seconds(members[i]->trial);
    rounds = (uint32_t)max_u64(rounds, members[i]->inputs.count);
  }
  json_t *program = worker_program(joint_text(arena, members, count), seconds);
  json_t *inputs = json_array();
  for (uint32_t round = 0; round < rounds; round++) {
    DatumVec leaves = {0};
    for (uint32_t i = 0; i < count; i++) {
      // Copies, since the candidates of a reduction may share their data.
      const Input *input = &members[i]->trial->c->inputs.at[input_in(members[i], round)];
      wire_add_leaves(arena, &leaves, data_copy(arena, input->arguments, input->argument_count),
                      input->argument_count);
    }
    json_array_append_new(inputs, wire_input(arena, &leaves, true));
  }
  json_object_set_new(program, "inputs", inputs);
  json_object_set_new(program, "is_joint", json_true());
  return program;
}

// A run has the results of all, and then the arguments of all. False if it cannot be read.
static bool judge_round(const Group *group, Attempt *attempt, const char *run, uint32_t round) {
  Member *const *members = (Member *const *)attempt->members;
  Arena *arena = &members[0]->trial->checker->arena;
  Outcome *outcomes = ARENA_ZEROED(arena, Outcome, attempt->count);
  WireReader reader;
  wire_start(&reader, arena, run ? run : "", true);
  for (uint32_t i = 0; i < attempt->count; i++)
    if (!torch_read_results(&reader, members[i]->trial->c->module, &outcomes[i]))
      return false;
  for (uint32_t i = 0; i < attempt->count; i++)
    if (!torch_read_arguments(&reader, members[i]->trial->c->module, &outcomes[i]))
      return false;
  for (uint32_t i = 0; i < attempt->count; i++)
    if (!trial_failed(members[i]->trial))
      torch_compare(group->test, members[i]->trial, input_in(members[i], round), &outcomes[i]);
  return true;
}

static void run_alone(void *context, void *member) {
  const Group *group = context;
  torch_test(group->test, json_incref(group->request), &((Member *)member)->trial, 1);
}

static void run_some(void *context, Attempt *attempt) {
  const Group *group = context;
  Member *const *members = (Member *const *)attempt->members;
  if (attempt->count == 1) {
    run_alone(context, members[0]);
    attempt->fates[0] = FATE_SETTLED;
    return;
  }
  Checker *checker = members[0]->trial->checker;
  TorchState *state = checker->target->state;
  json_t *program = joint_program(&checker->arena, members, attempt->count);
  json_t *replies =
      worker_ask(&state->worker, json_incref(group->request), json_pack("[o]", program), false);
  const json_t *reply = json_array_get(replies, 0), *runs = json_object_get(reply, "runs");
  bool is_read = runs && !worker_has_trouble(reply);
  for (uint32_t round = 0; is_read && round < json_array_size(runs); round++)
    is_read = judge_round(group, attempt, json_string_value(json_array_get(runs, round)), round);
  attempt->timed_out = worker_hung(reply);
  for (uint32_t i = 0; i < attempt->count; i++) {
    Trial *trial = members[i]->trial;
    // A reduction confirms only its last case.
    bool is_suspect = trial_failed(trial) && checker->settings.mode == CHECK_SAMPLED;
    attempt->fates[i] = !is_read ? FATE_OPEN : is_suspect ? FATE_SUSPECT : FATE_SETTLED;
    if (attempt->fates[i] != FATE_SETTLED)
      trial->failure.kind = FAILURE_NONE;
    else // what the reply counts, it counts for all, and so for one of them
      group->test->finish(group->test, trial, i ? NULL : reply);
  }
  json_decref(replies);
}

void torch_test_together(const TorchTest *test, json_t *request, Trial **trials, uint32_t count,
                         bool joins) {
  Checker *checker = trials[0]->checker;
  Group group = {test, request};
  Member *members = ARENA_ZEROED(&checker->arena, Member, count);
  uint32_t member_count = 0;
  for (uint32_t i = 0; i < count; i++) {
    members[member_count] = (Member){.trial = trials[i]};
    if (trial_failed(trials[i]))
      continue;
    if (joins && !checker->settings.first_failure_suffices &&
        can_join(&group, &members[member_count])) {
      member_count++;
      continue;
    }
    run_alone(&group, &members[member_count]);
    if (checker->settings.first_failure_suffices && trial_failed(trials[i]))
      break;
  }
  batch_run(&(Batch){&group, run_some, run_alone, false}, members, sizeof *members, member_count);
  json_decref(request);
}
