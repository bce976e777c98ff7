// Aliases, effects and purity. All values that hold one object must be may-alias. Each access,
// print, draw and trap must be in the summary of its op, of the ops around that, and of each call
// under way that is older than the object.
#include "harness/audit/state.h"

#include "src/analysis/purity.h"

// In Audit.confirmed: the op is known to have writers before it.
enum { WRITERS_BEFORE = 1 << 30 };
_Static_assert(!(WRITERS_BEFORE & EFFECT_ALL), "it needs a bit of its own");

static const char SHARED_STORAGE[] = "values that share storage are not may-alias";

static const char *origin_name(const Module *m, ValueId value) {
  OpId op = value_op(m, value);
  if (op)
    return kind_has(ir_op(m, op)->kind, TRAIT_LOOP) ? "carried value"
                                                    : op_table[ir_op(m, op)->kind].name;
  op = ir_region(m, value_region(m, value))->owner;
  if (!op || ir_op(m, op)->kind == OP_CLOSURE)
    return "parameter";
  return ir_op(m, op)->kind == OP_MATCH ? "field of a match" : "carried value";
}

// A function value shows nothing of itself, so a lost link to one shows only once it is applied.
static Miss blame_function_value(const Audit *audit, OpId apply, Miss miss) {
  const Op *op = ir_op(audit->module, apply);
  if (apply && op->kind == OP_APPLY) {
    miss.analysis = "alias";
    miss.cause = SHARED_STORAGE;
    miss.place = origin_name(audit->module, op->operands[0]);
  }
  return miss;
}

static bool is_listed(IdVec list, uint32_t id) {
  for (uint32_t i = 0; i < list.count; i++)
    if (list.at[i] == id)
      return true;
  return false;
}

static bool may_contain_either_way(const AliasDb *db, ValueId a, ValueId b) {
  return alias_may_contain_alias(db, a, b) && alias_may_contain_alias(db, b, a);
}

// By every query that could tell, in both orders.
static bool are_aliases(Audit *audit, ValueId a, ValueId b) {
  const AliasDb *db = audit->db;
  if ((a == b) | (audit->known_alias[a] == b))
    return true;
  audit->known_alias[a] = b;
  if (!alias_may_alias(db, a, b) || !alias_may_alias(db, b, a) ||
      !may_contain_either_way(db, a, b) || alias_set_of(db, a) != alias_set_of(db, b))
    return false;
  bool is_first = !audit->aliases_listed;
  audit->aliases_listed = true;
  return !is_first || (is_listed(alias_aliases_of(db, audit->arena, a), b) &&
                       is_listed(alias_aliases_of(db, audit->arena, b), a));
}

static bool is_writer(Audit *audit, OpId id, ValueId value) {
  const Module *m = audit->module;
  const AliasDb *db = audit->db;
  bool is_argument = !value_op(m, value) && value_region(m, value) == audit->main_body;
  if (!alias_writes_to(db, id, value) || !alias_has_writes(db, id) ||
      (is_argument && !alias_has_untracked_effects(db, id)))
    return false;
  if (audit->writers_listed || ir_op(m, id)->region_count)
    return true;
  audit->writers_listed = true;
  return is_listed(alias_writers_of(db, audit->arena, value), id);
}

static uintptr_t identity_of(const Datum *datum) {
  return (uintptr_t)(datum->kind == TYPE_BUFFER ? datum->storage : datum);
}

static void report_sharing(Audit *audit, ValueId value, ValueId witness) {
  const Module *m = audit->module;
  OpId maker = value_op(m, value), owner = ir_region(m, value_region(m, value))->owner;
  if (!maker && owner && ir_op(m, owner)->kind == OP_CLOSURE)
    maker = VEC_LAST(&audit->frames).call;
  Miss miss = {"alias", SHARED_STORAGE, origin_name(m, value), 0, value, witness, NULL};
  audit_report(audit, blame_function_value(audit, maker, miss));
}

// A tuple or sum has no identity, so a lost link would otherwise show only where an item comes out,
// and one bug would be named after every way of taking one out.
static void check_items(Audit *audit, ValueId holder, const Datum *datum, uint32_t *budget) {
  for (uint32_t i = 0; i < datum->item_count && *budget; i++) {
    const Datum *item = datum->items[i];
    --*budget;
    if (item->kind == TYPE_TUPLE || item->kind == TYPE_SUM)
      check_items(audit, holder, item, budget);
    uint64_t number =
        type_kind_is_mutable(item->kind) ? map_get(&audit->object_numbers, identity_of(item)) : 0;
    ValueId witness = number ? audit->objects.at[number - 1].witness : 0;
    if (witness && !may_contain_either_way(audit->db, holder, witness))
      report_sharing(audit, holder, witness);
  }
}

void audit_define(void *context, ValueId value, const Datum *datum) {
  enum { MOST_ITEMS = 16 };
  Audit *audit = context;
  if (!type_kind_is_mutable(datum->kind)) {
    if (!audit_is_opaque(audit, value_region(audit->module, value)))
      check_items(audit, value, datum, &(uint32_t){MOST_ITEMS});
    return;
  }
  uint64_t *number = map_slot(audit->arena, &audit->object_numbers, identity_of(datum));
  if (!*number) {
    VEC_PUSH(audit->arena, &audit->objects,
             (AuditObject){.checked_until = {audit->time, audit->time}});
    *number = audit->objects.count;
  }
  AuditObject *object = &audit->objects.at[*number - 1];
  if (audit_is_opaque(audit, value_region(audit->module, value))) {
    if (object->witness && !alias_is_wildcard(audit->db, object->witness))
      audit_report(audit, (Miss){"alias", "opaque code sees a value that is no wildcard",
                                 origin_name(audit->module, value), 0, object->witness, 0, NULL});
  } else if (!object->witness) {
    object->witness = value;
  } else if (!are_aliases(audit, value, object->witness)) {
    report_sharing(audit, value, object->witness);
  }
}

static bool includes(Effects summary, Effects event) {
  return !((event.reads & ~summary.reads) | (event.writes & ~summary.writes) |
           (event.flags & ~summary.flags));
}

static bool is_judged_pure(const Audit *audit, OpId id, const Op *op) {
  return kind_has(op->kind, TRAIT_CALLS) &&
         ((op->result_count ? purity_of_value(audit->db, op->results[0])
                            : purity_of_op(audit->db, id)) ||
          (op->kind == OP_CALL ? purity_of_func(audit->db, op->attrs.callee)
                               : purity_of_calling(audit->db, op->operands[0])));
}

static void check_summary(Audit *audit, OpId id, Effects event, ValueId value) {
  const Op *op = ir_op(audit->module, id);
  Miss miss = {"alias", NULL, op_table[op->kind].name, id, value, 0, NULL};
  if (!event.reads && is_judged_pure(audit, id, op)) {
    miss.analysis = "purity";
    miss.claim = event.writes                 ? "a call judged pure writes"
                 : event.flags & EFFECT_TRAPS ? "a call judged pure traps"
                                              : "a call judged pure prints or draws";
  } else if (!includes(effects_of(audit->db, id), event) ||
             (event.writes && !is_writer(audit, id, value))) {
    miss.analysis = event.flags ? "purity" : "alias";
    miss.claim = event.writes                 ? "a write is not among the writers"
                 : event.reads                ? "a read is not among the op's effects"
                 : event.flags & EFFECT_TRAPS ? "a trap is not among the op's effects"
                                              : "a print or draw is not among the op's effects";
  }
  if (!miss.claim)
    return;
  // The op inside has passed, so whichever effect it is, it was lost on the way out.
  if (op->region_count) {
    miss.analysis = "alias";
    miss.cause = "an op lacks an effect of the ops in it";
    miss.place = "region";
  }
  audit_report(audit, blame_function_value(audit, id, miss));
}

static void confirm_in_frame(Audit *audit, OpId op, Effects event, ValueId value) {
  const Module *m = audit->module;
  for (; op && !includes(audit->confirmed[op], event); op = op_parent(m, op)) {
    if (ir_op(m, op)->kind == OP_CLOSURE || audit_is_opaque(audit, ir_op(m, op)->parent))
      return;
    check_summary(audit, op, event, value);
    audit->confirmed[op] = effects_join(audit->confirmed[op], event);
  }
}

static void confirm(Audit *audit, OpId op, Effects event, ValueId value, uint32_t *checked_until) {
  confirm_in_frame(audit, op, event, value);
  for (uint32_t i = audit->frames.count; i-- && audit->frames.at[i].time > *checked_until;)
    confirm_in_frame(audit, audit->frames.at[i].call, event, value);
  *checked_until = audit->time;
}

static void check_writers_before(Audit *audit, OpId id, ValueId value) {
  const Op *op = ir_op(audit->module, id);
  audit->confirmed[id].flags |= WRITERS_BEFORE;
  if (!kind_has(op->kind, TRAIT_WRITES) && !audit_is_opaque(audit, op->parent) &&
      !alias_has_writers_before(audit->db, id))
    audit_report(audit, (Miss){"alias", "a write came before an op that has no writers before it",
                               "read", id, value, 0, NULL});
}

void audit_access(void *context, OpId op, Access access, const void *identity) {
  Audit *audit = context;
  uint64_t number = map_get(&audit->object_numbers, (uintptr_t)identity);
  AuditObject *object = number ? &audit->objects.at[number - 1] : NULL;
  if (!object || !object->witness)
    return;
  StorageMask bit = alias_node(audit->db, object->witness)->bit;
  if (access == ACCESS_WRITE) {
    object->written = true;
    if (!bit)
      audit_report(audit, (Miss){"alias", "a value without writers is written",
                                 op_table[ir_op(audit->module, op)->kind].name, op, object->witness,
                                 0, NULL});
  } else if (object->written && !(audit->confirmed[op].flags & WRITERS_BEFORE)) {
    check_writers_before(audit, op, object->witness);
  }
  Effects event = access == ACCESS_WRITE ? (Effects){.writes = bit} : (Effects){.reads = bit};
  if (bit)
    confirm(audit, op, event, object->witness, &object->checked_until[access]);
}

void audit_effect(void *context, OpId op) {
  Audit *audit = context;
  uint32_t never = 0;
  if (kind_has(ir_op(audit->module, op)->kind, TRAIT_TRAPS))
    confirm(audit, op, (Effects){.flags = EFFECT_TRAPS}, 0, &never);
  else
    confirm(audit, op, (Effects){.flags = EFFECT_ORDERED}, 0, &audit->trace_checked_until);
}
