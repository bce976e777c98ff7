// Checks TorchScript's alias database against the oracle's runs.
//
// It asks only what every sound answer must grant: two values that are in scope together and reach
// one object may contain an alias, and a value whose object is written later on has writers.
#include "harness/targets/torch/torchscript.h"
#include "harness/targets/worker/subset.h"

// The search for sharing is quadratic, so a very large program gets only this much of it.
enum { MAX_COMPARISONS = 20000000 };

typedef struct Binding {
  ValueId value;
  const Datum *datum;
} Binding;

typedef struct Holder {
  ValueId value;
  uint32_t previous;
} Holder;

// `other` is 0 if the question is whether `value` has writers.
typedef struct Question {
  ValueId value, other;
  ValueId through; // the name under which the object was met: `value`, or the target of the write
  uint32_t input;
} Question;

typedef struct AliasAudit {
  Arena *arena;
  const Module *m;
  const Term *terms;
  VEC(Binding) scope;
  VEC(Holder) holders;
  Map last_holder; // of each object since it was last written, as an index plus 1
  VEC(Question) questions;
  Map asked;
  uint32_t input;
  uint64_t comparisons;
} AliasAudit;

static const void *identity(const Datum *datum) {
  return datum->kind == TYPE_BUFFER ? datum->storage : datum;
}

static bool reaches(AliasAudit *audit, const Datum *datum, const void *object) {
  if (++audit->comparisons > MAX_COMPARISONS)
    return false;
  if (identity(datum) == object)
    return true;
  for (uint32_t i = 0; datum->kind > TYPE_BUFFER && i < datum->item_count; i++)
    if (reaches(audit, datum->items[i], object))
      return true;
  return false;
}

static bool overlap(AliasAudit *audit, const Datum *a, const Datum *b) {
  if (type_kind_is_mutable(a->kind) && reaches(audit, b, identity(a)))
    return true;
  for (uint32_t i = 0; a->kind > TYPE_BUFFER && i < a->item_count; i++)
    if (overlap(audit, a->items[i], b))
      return true;
  return false;
}

static void ask(AliasAudit *audit, ValueId value, ValueId other, ValueId through) {
  uint64_t *asked = map_slot(audit->arena, &audit->asked, (uint64_t)value << 32 | other);
  if (!*asked)
    VEC_PUSH(audit->arena, &audit->questions, (Question){value, other, through, audit->input});
  *asked = 1;
}

// The graph has a copy of a callee for each call, and two of a while loop's condition.
static bool has_one_name(const Module *m, ValueId value) {
  RegionId region = value_region(m, value);
  while (ir_region(m, region)->owner) {
    const Op *owner = ir_op(m, ir_region(m, region)->owner);
    if (owner->kind == OP_WHILE && owner->regions[0] == region)
      return false;
    region = owner->parent;
  }
  return ir_region(m, region)->func == module_main(m);
}

// The oracle runs a copy with the same ids, in which the composite ops' expansions come on top.
static bool is_own_op(const AliasAudit *audit, OpId op) {
  return op < ir_op_limit(audit->m);
}

static void on_define(void *context, ValueId value, const Datum *datum) {
  AliasAudit *audit = context;
  if (audit->comparisons > MAX_COMPARISONS || value >= ir_value_limit(audit->m) ||
      !has_one_name(audit->m, value))
    return;
  for (uint32_t i = 0; i < audit->scope.count; i++) {
    const Binding *earlier = &audit->scope.at[i];
    if (audit->terms[earlier->value] != audit->terms[value] &&
        overlap(audit, datum, earlier->datum))
      ask(audit, value, earlier->value, value);
  }
  VEC_PUSH(audit->arena, &audit->scope, (Binding){value, datum});
  uint64_t *last = map_slot(audit->arena, &audit->last_holder, (uintptr_t)identity(datum));
  VEC_PUSH(audit->arena, &audit->holders, (Holder){value, (uint32_t)*last});
  *last = audit->holders.count;
}

static void on_access(void *context, OpId op, Access access, const void *object) {
  AliasAudit *audit = context;
  if (access != ACCESS_WRITE || !is_own_op(audit, op))
    return;
  uint64_t *last = map_slot(audit->arena, &audit->last_holder, (uintptr_t)object);
  for (; *last; *last = audit->holders.at[*last - 1].previous)
    ask(audit, audit->holders.at[*last - 1].value, 0, ir_op(audit->m, op)->operands[0]);
}

static void on_step(void *context, OpId id) {
  AliasAudit *audit = context;
  if (!is_own_op(audit, id))
    return;
  const Op *op = ir_op(audit->m, id);
  while (kind_has(op->kind, TRAIT_TERMINATOR) && audit->scope.count &&
         value_region(audit->m, VEC_LAST(&audit->scope).value) == op->parent)
    audit->scope.count--;
}

static AliasAudit watch_runs(Arena *arena, const Case *c, const Term *terms,
                             const Profile *profile) {
  AliasAudit audit = {.arena = arena, .m = c->module, .terms = terms};
  Observer observer = {
      .context = &audit, .step = on_step, .define = on_define, .access = on_access};
  Oracle *oracle = oracle_new(arena, c->module);
  for (; audit.input < c->inputs.count; audit.input++) {
    const Input *input = &c->inputs.at[audit.input];
    Outcome outcome;
    if (!subset_run(oracle, input, profile, &outcome))
      continue;
    audit.scope.count = audit.holders.count = 0;
    audit.last_holder = (Map){0};
    oracle_run(oracle, input, &(OracleOptions){.fuel = UINT64_MAX, .observer = &observer},
               &outcome);
  }
  return audit;
}

static const char *loop_origin(const Module *m, ValueId value) {
  // The values inside a callee are not watched, so a miss there shows at its call.
  for (const Op *call; (call = value_op_if(m, value, OP_CALL));)
    value = region_terminator(m, ir_func(m, (FuncId)call->attrs.callee)->body)
                ->operands[m->values.at[value].index];
  OpId definer = value_op(m, value);
  OpId op = definer ? definer : ir_region(m, value_region(m, value))->owner;
  if (!op || !kind_has(ir_op(m, op)->kind, TRAIT_LOOP))
    return NULL;
  return definer ? "the result of a loop" : "a value carried by a loop";
}

// The first miss of a run is at the value where the database lost track, and that tells the bug.
static const char *origin(const AliasAudit *audit, Question denied) {
  const Module *m = audit->m;
  // With no pair denied, a write gets past the database only through the next trip of a loop.
  for (OpId around = ir_region(m, value_region(m, denied.value))->owner; !denied.other && around;
       around = op_parent(m, around))
    if (kind_has(ir_op(m, around)->kind, TRAIT_LOOP))
      return "a value carried by a loop";
  const char *loop = loop_origin(m, denied.through);
  loop = loop ? loop : loop_origin(m, denied.value);
  // Any two lists are granted to contain an alias, so there a miss shows only at a later write.
  for (uint32_t i = 0; !loop && !denied.other && i < audit->questions.count; i++)
    if (audit->questions.at[i].other == denied.value)
      loop = loop_origin(m, audit->questions.at[i].value);
  if (loop)
    return loop;
  OpId op = value_op(m, denied.through);
  if (!op)
    return "an argument";
  OpKind kind = ir_op(m, op)->kind;
  return arena_printf(audit->arena, "the result of %s",
                      kind_has(kind, TRAIT_BRANCH) ? "a branch" : op_table[kind].name);
}

static void report(const AliasAudit *audit, Trial *trial, Question denied) {
  const char *query = denied.other ? "may_contain_alias" : "has_writers";
  const char *signature = arena_printf(audit->arena, "loses track of %s", origin(audit, denied));
  failure_set(&trial->failure, FAILURE_UNSOUND_ANALYSIS, "alias_db", signature,
              "%s(%s%s%s) is false, but in a run %s", query, audit->terms[denied.value],
              denied.other ? ", " : "", denied.other ? audit->terms[denied.other] : "",
              denied.other ? "they share storage" : "it is written");
  trial->failure.input = denied.input;
}

// Pairs come first: a write is often missed only because an alias is.
static json_t *list_questions(AliasAudit *audit, IdVec *order) {
  json_t *list = json_array();
  for (int about_writes = 0; about_writes < 2; about_writes++)
    for (uint32_t i = 0; i < audit->questions.count; i++) {
      Question question = audit->questions.at[i];
      if ((question.other == 0) != about_writes)
        continue;
      VEC_PUSH(audit->arena, order, i);
      json_array_append_new(list,
                            json_pack("[ss*]", audit->terms[question.value] + 1,
                                      about_writes ? NULL : audit->terms[question.other] + 1));
    }
  return list;
}

typedef struct Asked {
  Trial *trial;
  AliasAudit audit;
  IdVec order;
} Asked;

void torch_audit_aliases(Trial **trials, uint32_t count) {
  Checker *checker = trials[0]->checker;
  TorchState *state = checker->target->state;
  Asked *asked = ARENA_ZEROED(&checker->arena, Asked, count);
  json_t *programs = json_array();
  for (uint32_t i = 0; i < count; i++) {
    Trial *trial = trials[i];
    Diag diag;
    if (!torch_accepts(checker->target, trial->c, &diag))
      continue;
    TorchProgram graph = torch_export(&checker->arena, trial->c->module, DIALECT_GRAPH, 0);
    Asked *next = &asked[json_array_size(programs)];
    next->trial = trial;
    next->audit = watch_runs(&checker->arena, trial->c, graph.terms, &checker->target->profile);
    json_t *program = worker_program(graph.text, worker_seconds(trial));
    json_object_set_new(program, "facts", list_questions(&next->audit, &next->order));
    json_array_append_new(programs, program);
    trial->evidence.after = graph.text;
  }
  json_t *replies = worker_ask(&state->worker, json_object(), programs, false);
  for (size_t i = 0; i < json_array_size(replies); i++) {
    const json_t *reply = json_array_get(replies, i), *denied = json_object_get(reply, "denied");
    const Asked *a = &asked[i];
    if (worker_has_trouble(reply))
      symptom_of_trouble(reply, "alias_db", CULPRIT_TORCH_EXPORTER, &a->trial->failure);
    else if (denied && (uint64_t)json_integer_value(denied) < a->order.count)
      report(&a->audit, a->trial, a->audit.questions.at[a->order.at[json_integer_value(denied)]]);
    else
      a->trial->evidence.after = NULL;
  }
  json_decref(replies);
}

void torch_print_alias_facts(Text *out, Arena *arena, const Case *c, const Profile *profile) {
  const Term *terms = torch_export(arena, c->module, DIALECT_GRAPH, 0).terms;
  AliasAudit audit = watch_runs(arena, c, terms, profile);
  text_add(out, "SEEN = [\n");
  for (uint32_t i = 0; i < audit.questions.count; i++) {
    Question question = audit.questions.at[i];
    text_printf(out, "    [\"%s\"", terms[question.value] + 1);
    if (question.other)
      text_printf(out, ", \"%s\"", terms[question.other] + 1);
    text_add(out, "],\n");
  }
  text_add(out, "]\n");
}
