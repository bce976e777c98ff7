// Removes what is not needed, users first, so that the program is valid wherever the budget ends.
//
// Dropping a write or a carried value changes what the dead ops that remain compute. That does no
// harm unless one of them loops, and might then never end. So a first sweep removes only what
// changes no value. If a dead loop outlasts it, the second sweep is a single rewrite.
#include "src/analysis/alias_db.h"
#include "src/ir/edit.h"
#include "src/passes/dce/dce.h"

typedef enum SweepMode { KEEPING_VALUES, ONE_BY_ONE, ALL_AT_ONCE } SweepMode;

typedef struct Sweeper {
  PassRun *run;
  Module *m;
  const AliasDb *db;
  const Needed *needed;
  SweepMode mode;
  bool left_some;
  OpId left_loop;
} Sweeper;

static bool may_remove(Sweeper *s, DceRewrite rewrite, OpId op, bool keeps_values) {
  if (s->mode == KEEPING_VALUES && !keeps_values) {
    s->left_some = true;
    return false;
  }
  return s->mode == ALL_AT_ONCE || pass_rewrite(s->run, rewrite, op);
}

static DceRewrite rewrite_for(const Module *m, const Op *op, Effects effects) {
  if (kind_has(op->kind, TRAIT_WRITES)) {
    TypeKind target = value_type(m, op->operands[0])->kind;
    return target == TYPE_BUFFER ? DCE_BUFFER_WRITE
           : target == TYPE_REF  ? DCE_REF_WRITE
                                 : DCE_LIST_WRITE;
  }
  if (kind_has(op->kind, TRAIT_CALLS))
    return DCE_CALL;
  if (kind_has(op->kind, TRAIT_LOOP))
    return DCE_LOOP;
  if (kind_has(op->kind, TRAIT_BRANCH))
    return DCE_BRANCH;
  if (op->kind == OP_CLOSURE)
    return DCE_CLOSURE;
  return effects.flags & EFFECT_ALLOCATES ? DCE_ALLOCATION : DCE_PURE_OP;
}

static void remove_op(Sweeper *s, OpId id, const Op *op) {
  Effects effects = effects_of(s->db, id);
  bool writes_unread = kind_has(op->kind, TRAIT_WRITES) && !(effects.writes & s->db->read_bits);
  bool keeps_values = (!effects.writes || writes_unread) && op_results_unused(s->m, id);
  if (may_remove(s, rewrite_for(s->m, op, effects), id, keeps_values))
    op_erase(s->m, id);
  else if (effects.flags & EFFECT_DIVERGES)
    s->left_loop = id;
}

// Up to two values stand for each slot of a region op: a result and a parameter.
typedef struct Slots {
  DceRewrite rewrite;
  const ValueId *results, *params; // either may be NULL
  uint32_t count;
} Slots;

static bool is_needed(const Sweeper *s, const ValueId *values, uint32_t i) {
  return values && s->needed->values[values[i]];
}

static bool is_used(const Sweeper *s, const ValueId *values, uint32_t i) {
  return values && value_use_count(s->m, values[i]);
}

// The flags of the slots to drop, or NULL if there are none. Three clear flags lie before them, for
// lists that start with something else.
static const bool *choose_slots(Sweeper *s, OpId op, Slots slots) {
  enum { MOST_LEADING = 3 };
  bool *drop = NULL;
  for (uint32_t i = 0; i < slots.count; i++) {
    if (is_needed(s, slots.results, i) || is_needed(s, slots.params, i))
      continue;
    bool unused = !is_used(s, slots.results, i) && !is_used(s, slots.params, i);
    if (!may_remove(s, slots.rewrite, op, unused))
      continue;
    if (!drop)
      drop = ARENA_ZEROED(s->run->scratch, bool, MOST_LEADING + slots.count) + MOST_LEADING;
    drop[i] = true;
  }
  return drop;
}

static void drop_yielded(Sweeper *s, RegionId region, const bool *drop) {
  op_drop_operands(s->m, ir_region(s->m, region)->last, drop);
}

static void drop_results(Sweeper *s, OpId id, const Op *op) {
  const bool *drop =
      choose_slots(s, id, (Slots){DCE_REGION_RESULT, op->results, NULL, op->result_count});
  if (!drop)
    return;
  for (uint32_t r = 0; r < op->region_count; r++)
    drop_yielded(s, op->regions[r], drop);
  op_drop_results(s->m, id, drop);
}

// Dead ops may still use a carried value. They get its first value instead.
static void drop_carried(Sweeper *s, OpId id, const Op *op) {
  bool is_for = op->kind == OP_FOR;
  uint32_t first_operand = is_for ? 3 : 0, first_param = is_for;
  uint32_t count = op->operand_count - first_operand;
  if (!count)
    return;
  const ValueId *params = ir_region(s->m, op->regions[0])->params + first_param;
  const bool *drop =
      choose_slots(s, id, (Slots){DCE_CARRIED_VALUE, is_for ? op->results : NULL, params, count});
  if (!drop)
    return;
  for (uint32_t i = 0; i < count; i++) {
    if (drop[i])
      value_replace_uses(s->m, params[i], op->operands[first_operand + i]);
    if (drop[i] && is_for)
      value_replace_uses(s->m, op->results[i], op->operands[first_operand + i]);
  }
  drop_yielded(s, op->regions[op->region_count - 1], drop);
  region_drop_params(s->m, op->regions[0], drop - first_param);
  op_drop_operands(s->m, id, drop - first_operand);
  if (is_for)
    op_drop_results(s->m, id, drop);
}

// What the condition of a `while` hands on to its body and results.
static void drop_forwarded(Sweeper *s, OpId id, const Op *op) {
  const ValueId *params = ir_region(s->m, op->regions[1])->params;
  const bool *drop =
      choose_slots(s, id, (Slots){DCE_FORWARDED_VALUE, op->results, params, op->result_count});
  if (!drop)
    return;
  drop_yielded(s, op->regions[0], drop - 1);
  region_drop_params(s->m, op->regions[1], drop);
  op_drop_results(s->m, id, drop);
}

static void sweep_region(Sweeper *s, RegionId region) {
  OpId terminator = ir_region(s->m, region)->last;
  for (OpId id = ir_op(s->m, terminator)->previous, previous; id; id = previous) {
    const Op *op = ir_op(s->m, id);
    previous = op->previous;
    if (!s->needed->ops[id]) {
      remove_op(s, id, op);
      continue;
    }
    if (!op->region_count)
      continue;
    if (kind_has(op->kind, TRAIT_LOOP))
      drop_carried(s, id, op);
    else if (op->kind != OP_CLOSURE)
      drop_results(s, id, op);
    for (uint32_t r = op->region_count; r--;) {
      sweep_region(s, op->regions[r]);
      if (op->kind == OP_WHILE && r == 1)
        drop_forwarded(s, id, op);
    }
  }
}

static void sweep_functions(Sweeper *s) {
  FOR_FUNCS(id, s->m) {
    const Func *func = ir_func(s->m, id);
    if (!func->opaque && s->needed->bodies[func->body])
      sweep_region(s, func->body);
  }
}

void dce_sweep(PassRun *run, const AliasDb *db, const Needed *needed) {
  Sweeper s = {.run = run, .m = run->module, .db = db, .needed = needed, .mode = KEEPING_VALUES};
  sweep_functions(&s);
  if (!s.left_some || (s.left_loop && !pass_rewrite(run, DCE_LOOP_GROUP, s.left_loop)))
    return;
  s.mode = s.left_loop ? ALL_AT_ONCE : ONE_BY_ONE;
  sweep_functions(&s);
}
