// The queries of the alias database.
#include "src/analysis/alias_db.h"

AliasDb *alias_db_new(Arena *arena, const Module *m) {
  AliasDb *db = ARENA_ZEROED(arena, AliasDb, 1);
  db->arena = arena;
  db->module = m;
  db->op_limit = ir_op_limit(m);
  db->func_limit = ir_func_limit(m);
  db->times = ARENA_ARRAY(arena, uint32_t, db->op_limit);
  db->previous_active = ARENA_ARRAY(arena, OpId, db->op_limit);
  db->value_nodes.count = db->value_nodes.capacity = ir_value_limit(m);
  db->value_nodes.at = ARENA_ZEROED(arena, NodeId, ir_value_limit(m));
  db->regions.count = db->regions.capacity = ir_region_limit(m);
  db->regions.at = ARENA_ZEROED(arena, RegionFacts, ir_region_limit(m));
  alias_unify(db);
  alias_close_over_parts(db);
  effects_sum_program(db);
  return db;
}

void alias_inherit(AliasDb *db, ValueId new_value, ValueId old_value) {
  while (db->value_nodes.count <= new_value)
    VEC_PUSH(db->arena, &db->value_nodes, alias_node_id(db, db->value_nodes.count));
  db->value_nodes.at[new_value] = alias_node_id(db, old_value);
}

static bool is_mutable(const AliasDb *db, ValueId value) {
  return type_kind_is_mutable(value_type(db->module, value)->kind);
}

AliasSet alias_set_of(const AliasDb *db, ValueId value) {
  NodeId node = alias_node_id(db, value);
  return node >= NODE_FIRST && is_mutable(db, value) ? node : 0;
}

bool alias_is_wildcard(const AliasDb *db, ValueId value) {
  return alias_node(db, value)->flags & NODE_WILD;
}

bool alias_may_alias(const AliasDb *db, ValueId a, ValueId b) {
  NodeId a_node = alias_node_id(db, a), b_node = alias_node_id(db, b);
  return ((a_node == b_node) | (a_node == NODE_UNKNOWN) | (b_node == NODE_UNKNOWN)) && a_node &&
         b_node && is_mutable(db, a) && is_mutable(db, b);
}

bool alias_may_contain_alias(const AliasDb *db, ValueId a, ValueId b) {
  if (value_type(db->module, a)->kind == TYPE_BUFFER &&
      value_type(db->module, b)->kind == TYPE_BUFFER)
    return alias_may_alias(db, a, b);
  return (alias_node(db, a)->held_sets & alias_node(db, b)->held_sets) != 0;
}

bool alias_has_writers(const AliasDb *db, ValueId value) {
  return alias_node(db, value)->held_bits != 0;
}

bool alias_identity_matters(const AliasDb *db, ValueId value) {
  return alias_has_writers(db, value) || (alias_node(db, value)->flags & NODE_HOLDS_OBSERVED);
}

bool alias_has_writes(const AliasDb *db, OpId op) {
  return effects_of(db, op).writes != 0;
}

bool alias_writes_to(const AliasDb *db, OpId id, ValueId value) {
  const Op *op = ir_op(db->module, id);
  if (kind_has(op->kind, TRAIT_WRITES))
    return alias_may_alias(db, op->operands[0], value);
  return (effects_of(db, id).writes & alias_node(db, value)->bit) != 0;
}

bool alias_has_untracked_effects(const AliasDb *db, OpId id) {
  const Op *op = ir_op(db->module, id);
  if (kind_has(op->kind, TRAIT_WRITES))
    return alias_node(db, op->operands[0])->flags & NODE_OBSERVED;
  return (effects_of(db, id).writes & db->observed_bits) != 0;
}

static bool may_be_written_before(const AliasDb *db, const AliasNode *node, OpId op) {
  if (!node->held_bits)
    return false;
  if (op >= db->op_limit || node->held_bits != node->bit || node->part_count)
    return true;
  bool in_one_frame =
      !(node->flags & NODE_CROSSES_FRAMES) ||
      (!(node->flags & NODE_WRITTEN_BY_CALLEE) && alias_body_of(db, op) == db->once_body);
  return !in_one_frame || node->first_write_time < alias_horizon(db, op);
}

bool alias_has_writers_before(const AliasDb *db, OpId id) {
  const Op *op = ir_op(db->module, id);
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (may_be_written_before(db, alias_node(db, op->operands[i]), id))
      return true;
  return false;
}

IdVec alias_aliases_of(const AliasDb *db, Arena *arena, ValueId value) {
  IdVec aliases = {0};
  for (ValueId other = 1; other < ir_value_limit(db->module); other++)
    if (other != value && alias_may_alias(db, value, other) && value_region(db->module, other))
      VEC_PUSH(arena, &aliases, other);
  return aliases;
}

IdVec alias_writers_of(const AliasDb *db, Arena *arena, ValueId value) {
  IdVec writers = ids_with_room(arena, db->writes.count + db->calls.count);
  const IdVec lists[] = {db->writes, db->calls};
  for (const IdVec *ops = lists; ops < lists + COUNT_OF(lists); ops++)
    for (uint32_t i = 0; i < ops->count; i++)
      ids_add_if(&writers, ops->at[i],
                 !op_is_erased(db->module, ops->at[i]) && alias_writes_to(db, ops->at[i], value));
  return writers;
}
