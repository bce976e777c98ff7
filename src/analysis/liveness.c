// One backward walk. The fixed point of a loop has a closed form in SSA: what is live after it, and
// all that it uses from outside, is live throughout it. A first walk of the loop finds the latter.
#include "src/analysis/liveness.h"

#include "src/analysis/value_set.h"

typedef struct LoopUses {
  ValueSet values;
  bool known;
} LoopUses;

struct Liveness {
  const Module *module;
  SetPool pool;
  ValueSet *live;      // by OpId
  LoopUses *loop_uses; // by the RegionId of a loop's first region
};

static ValueSet live_into_region(Liveness *l, RegionId region, ValueSet live, bool record);

// What the regions need on entry, given what is live when any of them ends.
static ValueSet live_into_regions(Liveness *l, const Op *op, ValueSet after, bool record) {
  ValueSet live = NULL;
  set_pool_freeze(&l->pool);
  for (uint32_t r = 0; r < op->region_count; r++)
    live = set_union(&l->pool, live, live_into_region(l, op->regions[r], after, record));
  return live;
}

static ValueSet live_into_loop(Liveness *l, const Op *op, ValueSet after, bool record) {
  LoopUses *uses = &l->loop_uses[op->regions[0]];
  if (!uses->known)
    *uses = (LoopUses){live_into_regions(l, op, NULL, false), true};
  ValueSet throughout = set_union(&l->pool, after, uses->values);
  if (!record)
    return throughout;
  ValueSet at_end = throughout;
  if (op->kind == OP_FOR) {
    at_end = set_with(&l->pool, at_end, op->operands, 3);
    at_end = set_with(&l->pool, at_end, ir_region(l->module, op->regions[0])->params, 1);
  }
  set_pool_freeze(&l->pool);
  for (uint32_t r = 0; r < op->region_count; r++)
    live_into_region(l, op->regions[r], at_end, true);
  return throughout;
}

static ValueSet live_into_op(Liveness *l, const Op *op, ValueSet live, bool record) {
  live = set_without(&l->pool, live, op->results, op->result_count);
  if (op->kind == OP_CLOSURE)
    live = set_union(&l->pool, live, live_into_regions(l, op, NULL, record));
  else if (kind_has(op->kind, TRAIT_LOOP))
    live = live_into_loop(l, op, live, record);
  else if (op->region_count)
    live = live_into_regions(l, op, live, record);
  return set_with(&l->pool, live, op->operands, op->operand_count);
}

static ValueSet live_into_region(Liveness *l, RegionId region, ValueSet live, bool record) {
  FOR_OPS_REVERSE(id, l->module, region) {
    const Op *op = ir_op(l->module, id);
    live = (op_is_wide(op) | (op->region_count != 0)) ? live_into_op(l, op, live, record)
                                                      : set_before_op(&l->pool, live, op);
    if (record) {
      l->live[id] = live;
      set_pool_freeze(&l->pool);
    }
  }
  const Region *entry = ir_region(l->module, region);
  return set_without(&l->pool, live, entry->params, entry->param_count);
}

Liveness *liveness_new(Arena *arena, const Module *m) {
  Liveness *l = ARENA_ARRAY(arena, Liveness, 1);
  l->module = m;
  l->pool = set_pool_new(arena, ir_value_limit(m));
  l->live = ARENA_ZEROED(arena, ValueSet, ir_op_limit(m));
  l->loop_uses = ARENA_ZEROED(arena, LoopUses, ir_region_limit(m));
  FOR_OPEN_BODIES(body, m)
    live_into_region(l, body, NULL, true);
  return l;
}

bool liveness_is_live(const Liveness *liveness, OpId op, ValueId value) {
  return set_has(&liveness->pool, liveness->live[op], value);
}

bool liveness_plainly_follows(const Liveness *liveness, OpId op, OpId other, ValueId extra) {
  return set_is_plainly_within(liveness->live[op], liveness->live[other], extra);
}

uint32_t liveness_list(const Liveness *liveness, OpId op, OpId other, ValueId *values,
                       uint32_t most) {
  return set_list_difference(&liveness->pool, liveness->live[op], liveness->live[other], values,
                             most);
}
