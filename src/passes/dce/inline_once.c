// The `inline-once` option: what is used once goes to its use.
#include "src/analysis/effects.h"
#include "src/ir/edit.h"
#include "src/passes/dce/dce.h"

// These bound the work for each value.
enum { MOST_LEVELS = 16, MOST_OPS_PASSED = 32 };

static UseId only_use(const Module *m, const Op *op) {
  if (op->result_count != 1 || value_use_count(m, op->results[0]) != 1)
    return 0;
  return m->values.at[op->results[0]].first_use;
}

typedef struct Closure {
  OpId op;
  uint32_t height; // of the regions in its body
} Closure;

typedef VEC(Closure) ClosureVec;

static bool body_fits_at(const Module *m, Closure closure, OpId apply) {
  RegionId home = ir_op(m, closure.op)->parent, region = ir_op(m, apply)->parent;
  return region == home || ir_op(m, op_parent(m, apply))->parent == home ||
         region_depth(m, region) + closure.height < MAX_NESTING;
}

static void inline_closure(PassRun *run, Closure found) {
  Module *m = run->module;
  OpId id = found.op;
  const Op *closure = ir_op(m, id);
  const Region *body = ir_region(m, closure->regions[0]);
  UseId use = only_use(m, closure);
  if (!use || value_use_count(m, body->params[0]))
    return;
  OpId apply_id = use_op(m, use);
  const Op *apply = ir_op(m, apply_id);
  if (apply->kind != OP_APPLY || use_operand_index(m, use) != 0 ||
      !body_fits_at(m, found, apply_id) || !pass_rewrite(run, DCE_INLINE_CLOSURE, id))
    return;
  op_replace_by_region(m, apply_id, closure->regions[0], apply->operands);
  op_erase(m, id);
}

// Later and outer closures come first, so that no op is moved twice and each body is still as high
// as it was found. Returns the height of the regions within this one.
static uint32_t find_closures(PassRun *run, RegionId region, ClosureVec *closures) {
  uint32_t height = 0;
  FOR_OPS_REVERSE(id, run->module, region) {
    const Op *op = ir_op(run->module, id);
    uint32_t index = closures->count;
    if (op->kind == OP_CLOSURE)
      VEC_PUSH(run->scratch, closures, (Closure){id, 0});
    for (uint32_t r = 0; r < op->region_count; r++) {
      uint32_t inner = find_closures(run, op->regions[r], closures);
      if (op->kind == OP_CLOSURE)
        closures->at[index].height = inner;
      height = max_u64(height, inner + 1);
    }
  }
  return height;
}

void dce_inline_closures(PassRun *run) {
  ClosureVec closures = {0};
  FOR_OPEN_BODIES(body, run->module)
    find_closures(run, body, &closures);
  for (uint32_t i = 0; i < closures.count; i++)
    inline_closure(run, closures.at[i]);
}

typedef struct Sinker {
  PassRun *run;
  Module *m;
  const AliasDb *db;
  // By OpId: the op that was last sunk to this one. The ops sunk to a user keep their order, each
  // with its own feeders before it.
  OpId *feeder;
} Sinker;

// The user, or the op around it that the value must stay outside of; 0 if it is too deep.
static OpId destination(const Module *m, const Op *op, OpId user, Effects effects) {
  bool may_enter_arms = !op->region_count && !(effects.flags & EFFECT_CONVERGENT);
  OpId target = user;
  for (uint32_t levels = 0; ir_op(m, user)->parent != op->parent; levels++) {
    if (levels == MOST_LEVELS)
      return 0;
    user = op_parent(m, user);
    if (!may_enter_arms || !kind_has(ir_op(m, user)->kind, TRAIT_BRANCH))
      target = user;
  }
  return target;
}

static bool is_unwritten_between(const Sinker *s, OpId from, OpId to, StorageMask reads) {
  for (uint32_t passed = 0; passed < MOST_OPS_PASSED; passed++) {
    OpId previous = ir_op(s->m, to)->previous;
    if (previous == from)
      return true;
    if (previous && (effects_of(s->db, previous).writes & reads))
      return false;
    to = previous ? previous : op_parent(s->m, to);
  }
  return false;
}

static void sink_value(Sinker *s, OpId id, const Op *op) {
  UseId use = only_use(s->m, op);
  if (!use)
    return;
  Effects effects = effects_of(s->db, id);
  OpId user = effects_may_drop(effects) ? destination(s->m, op, use_op(s->m, use), effects) : 0;
  if (!user)
    return;
  OpId point = user;
  while (s->feeder[point])
    point = s->feeder[point];
  if (op->next != point) {
    if ((effects.reads && !is_unwritten_between(s, id, point, effects.reads)) ||
        !pass_rewrite(s->run, effects.reads ? DCE_SINK_READ : DCE_SINK_VALUE, id))
      return;
    Builder at = builder_before(s->m, point);
    op_move(&at, id);
  }
  s->feeder[user] = id;
}

// Backwards, so that an op has come to rest before anything sinks to it or into it.
static void sink_in_region(Sinker *s, RegionId region) {
  for (OpId id = ir_region(s->m, region)->last, previous; id; id = previous) {
    const Op *op = ir_op(s->m, id);
    previous = op->previous;
    if (op->kind != OP_FUSED)
      for (uint32_t r = 0; r < op->region_count; r++)
        sink_in_region(s, op->regions[r]);
    sink_value(s, id, op);
  }
}

void dce_sink_values(PassRun *run, const AliasDb *db) {
  Module *m = run->module;
  Sinker s = {run, m, db, ARENA_ZEROED(run->scratch, OpId, ir_op_limit(m))};
  FOR_OPEN_BODIES(body, m)
    sink_in_region(&s, body);
}
