// Marks from the results of @main and the effects of each body that may run. A write is needed once
// its alias set is seen: by the caller, by an opaque function, or by a needed read that may follow.
#include "src/analysis/alias_db.h"
#include "src/analysis/call_graph.h"
#include "src/passes/dce/dce.h"

enum { FOREVER = INT32_MAX };

typedef struct SetState {
  uint32_t horizon;  // writes before this time are needed
  OpId first_waiter; // the earliest write that is not
} SetState;

typedef struct WaitingCall {
  OpId op;
  StorageMask writes;
} WaitingCall;

typedef struct Marker {
  Arena *arena;
  const Module *m;
  const AliasDb *db;
  Needed needed;
  IdVec ops, values, bodies; // marked, but not followed yet
  SetState *sets;            // by NodeId
  OpId *next_waiter;         // by OpId
  VEC(WaitingCall) calls;
  StorageMask seen; // of the sets that a call may write
} Marker;

// Each list has room for every id, and an id is marked only once.
static void mark_id(bool *marks, IdVec *pending, uint32_t id) {
  ids_add_if(pending, id, !marks[id]);
  marks[id] = true;
}

static void mark_op(Marker *k, OpId op) {
  mark_id(k->needed.ops, &k->ops, op);
}

static void mark_value(Marker *k, ValueId value) {
  mark_id(k->needed.values, &k->values, value);
}

static void mark_body(Marker *k, RegionId body) {
  mark_id(k->needed.bodies, &k->bodies, body);
}

static void mark_yielded(Marker *k, RegionId region, uint32_t index) {
  mark_value(k, region_terminator(k->m, region)->operands[index]);
}

static void see_set(Marker *k, NodeId id, OpId reader) {
  const AliasNode *node = &k->db->nodes.at[id];
  if (!node->bit)
    return;
  SetState *set = &k->sets[id];
  set->horizon = max_u64(set->horizon, alias_horizon(k->db, reader));
  if (node->flags & NODE_CROSSES_FRAMES) {
    set->horizon = FOREVER;
    k->seen |= node->bit;
  }
  while (set->first_waiter && k->db->times[set->first_waiter] < set->horizon) {
    mark_op(k, set->first_waiter);
    set->first_waiter = k->next_waiter[set->first_waiter];
  }
}

// Most ops have a few operands, read nothing that is written, and lead nowhere else.
static bool follow_plainly(Marker *k, const Op *op) {
  StorageMask held = 0;
  FOR_FIXED_OPERANDS(i)
    held |= alias_node(k->db, op->operands[i])->held_bits;
  if ((held != 0) | (op_table[op->kind].family == FAMILY_CONTROL) | op_is_wide(op))
    return false;
  FOR_FIXED_OPERANDS(i)
    mark_value(k, op->operands[i]);
  return true;
}

static void follow_op(Marker *k, OpId id) {
  const Op *op = ir_op(k->m, id);
  mark_op(k, op_parent(k->m, id));
  if (follow_plainly(k, op))
    return;
  // The carried values of a loop are marked one by one.
  uint32_t operand_count = op->kind == OP_FOR ? 3 : op->kind == OP_WHILE ? 0 : op->operand_count;
  for (uint32_t i = 0; i < operand_count; i++)
    mark_value(k, op->operands[i]);
  for (uint32_t i = 0, count = alias_read_operand_count(op); i < count; i++)
    see_set(k, alias_node_id(k->db, op->operands[i]), id);

  if (kind_has(op->kind, TRAIT_READS_ITEMS) && alias_node(k->db, op->operands[0])->parts)
    see_set(k, alias_node(k->db, op->operands[0])->parts[0], id);
  else if (op->kind == OP_WHILE)
    mark_yielded(k, op->regions[0], 0);
  else if (op->kind == OP_CLOSURE)
    mark_body(k, op->regions[0]);
  else if (op_table[op->kind].attrs & ATTR_CALLEE)
    mark_body(k, ir_func(k->m, op->attrs.callee)->body);
}

static void mark_carried(Marker *k, const Op *loop, uint32_t index) {
  mark_value(k, loop->operands[index + (loop->kind == OP_FOR ? 3 : 0)]);
  mark_yielded(k, loop->regions[loop->region_count - 1], index);
}

static void follow_result(Marker *k, OpId id, uint32_t index) {
  const Op *op = ir_op(k->m, id);
  mark_op(k, id);
  if (!op->region_count)
    return;
  if (op->kind == OP_FOR)
    mark_carried(k, op, index);
  else if (op->kind == OP_WHILE)
    mark_yielded(k, op->regions[0], index + 1);
  else if (op->kind != OP_CLOSURE)
    for (uint32_t r = 0; r < op->region_count; r++)
      mark_yielded(k, op->regions[r], index);
}

static void follow_value(Marker *k, ValueId value) {
  uint32_t index = value_index(k->m, value);
  if (value_op(k->m, value)) {
    follow_result(k, value_op(k->m, value), index);
    return;
  }
  RegionId region = value_region(k->m, value);
  OpId owner = ir_region(k->m, region)->owner;
  const Op *op = owner ? ir_op(k->m, owner) : NULL;
  if (!op || !kind_has(op->kind, TRAIT_LOOP))
    return;
  if (op->kind == OP_FOR) {
    if (index)
      mark_carried(k, op, index - 1);
  } else if (region == op->regions[0]) {
    mark_carried(k, op, index);
  } else {
    mark_yielded(k, op->regions[0], index + 1);
  }
}

static void consider_write(Marker *k, OpId id, const Op *op) {
  NodeId node = alias_node_id(k->db, op->operands[0]);
  SetState *set = &k->sets[node];
  if ((k->db->nodes.at[node].flags & NODE_OBSERVED) || k->db->times[id] < set->horizon) {
    mark_op(k, id);
  } else {
    k->next_waiter[id] = set->first_waiter;
    set->first_waiter = id;
  }
}

static void consider_call(Marker *k, OpId id) {
  Effects effects = effects_of(k->db, id);
  if ((effects.flags & (EFFECT_ORDERED | EFFECT_TRAPS)) || (effects.writes & k->seen))
    mark_op(k, id);
  else if (effects.writes)
    VEC_PUSH(k->arena, &k->calls, (WaitingCall){id, effects.writes});
}

// Backwards, so that the writes of a set end up waiting in the order of time.
static void find_roots(Marker *k, RegionId region) {
  for (OpId id = k->db->regions.at[region].last_active; id; id = k->db->previous_active[id]) {
    const Op *op = ir_op(k->m, id);
    if (kind_has(op->kind, TRAIT_ORDERED | TRAIT_TRAPS))
      mark_op(k, id);
    else if (kind_has(op->kind, TRAIT_WRITES))
      consider_write(k, id, op);
    else if (kind_has(op->kind, TRAIT_CALLS))
      consider_call(k, id);
    else if (op->kind != OP_CLOSURE)
      for (uint32_t r = op->region_count; r--;)
        find_roots(k, op->regions[r]);
  }
}

static void follow_body(Marker *k, RegionId body) {
  FuncId func = ir_region(k->m, body)->func;
  if (!func || !ir_func(k->m, func)->opaque) {
    mark_op(k, ir_region(k->m, body)->last);
    find_roots(k, body);
    return;
  }
  IdVec sites = {0};
  call_graph_find_sites(k->arena, k->m, body, &sites);
  for (uint32_t i = 0; i < sites.count; i++)
    mark_body(k, ir_func(k->m, ir_op(k->m, sites.at[i])->attrs.callee)->body);
}

static void follow_marks(Marker *k) {
  while (k->values.count || k->ops.count || k->bodies.count) {
    while (k->bodies.count)
      follow_body(k, VEC_POP(&k->bodies));
    while (k->values.count)
      follow_value(k, VEC_POP(&k->values));
    while (k->ops.count)
      follow_op(k, VEC_POP(&k->ops));
  }
}

Needed dce_mark(Arena *arena, const AliasDb *db) {
  const Module *m = db->module;
  Marker k = {.arena = arena, .m = m, .db = db, .seen = db->observed_bits};
  k.needed.ops = ARENA_ZEROED(arena, bool, ir_op_limit(m));
  k.needed.values = ARENA_ZEROED(arena, bool, ir_value_limit(m));
  k.needed.bodies = ARENA_ZEROED(arena, bool, ir_region_limit(m));
  k.ops = ids_with_room(arena, ir_op_limit(m));
  k.values = ids_with_room(arena, ir_value_limit(m));
  k.bodies = ids_with_room(arena, ir_region_limit(m));
  k.sets = ARENA_ZEROED(arena, SetState, db->nodes.count);
  k.next_waiter = ARENA_ARRAY(arena, OpId, ir_op_limit(m));

  k.needed.ops[0] = k.needed.values[0] = true; // so that marking none does nothing
  mark_body(&k, ir_func(m, module_main(m))->body);
  // Each further round needs a new bit in `seen`, so there are few.
  do {
    follow_marks(&k);
    for (uint32_t i = 0; i < k.calls.count; i++)
      if (k.calls.at[i].writes & k.seen)
        mark_op(&k, k.calls.at[i].op);
  } while (k.ops.count);
  return k.needed;
}
