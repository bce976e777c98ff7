#include "src/analysis/purity.h"

#include "src/analysis/alias_db.h"

bool purity_of_value(const AliasDb *db, ValueId value) {
  OpId op = value_op(db->module, value);
  return !op || purity_of_op(db, op);
}

static bool is_pure_within(Effects effects, StorageMask reach) {
  effects.writes &= reach;
  return effects_may_drop(effects);
}

static bool is_function(const AliasDb *db, TypeId type) {
  return ir_type(db->module, type)->kind == TYPE_FUNCTION;
}

// The recursion follows the type, so it ends.
static bool node_is_pure_to_call(const AliasDb *db, NodeId id) {
  const AliasNode *node = &db->nodes.at[id];
  if (node->flags & NODE_WILD)
    return false;
  const Type *type = ir_type(db->module, node->type);
  StorageMask reach = node->held_bits;
  for (uint32_t i = 0; i < node->part_count; i++) {
    if (i < type->param_count)
      reach |= db->nodes.at[node->parts[i]].held_bits;
    else if (node->parts[i] && is_function(db, type->members[i]) &&
             !node_is_pure_to_call(db, node->parts[i]))
      return false;
  }
  return is_pure_within(effects_of_calling(db, id), reach);
}

bool purity_of_calling(const AliasDb *db, ValueId function) {
  NodeId node = alias_node_id(db, function);
  return node && node_is_pure_to_call(db, node);
}

bool purity_of_func(const AliasDb *db, FuncId id) {
  const Func *func = ir_func(db->module, id);
  const Region *body = ir_region(db->module, func->body);
  StorageMask reach = effects_within_reach(db, body->params, body->param_count);
  if (!is_pure_within(effects_of_func(db, id), reach))
    return false;
  const ValueId *results = ir_op(db->module, body->last)->operands;
  for (uint32_t i = 0; i < func->result_count; i++)
    if (is_function(db, func->results[i]) && !purity_of_calling(db, results[i]))
      return false;
  return true;
}
