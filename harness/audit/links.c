// The alias database links each value to all that it is passed on to. A run shows a missing link
// only later, wherever two names of one object meet or a pass trusts the database. This finds the
// op at which the link is missing.
#include "harness/audit/state.h"

static bool are_linked(const AliasDb *db, const ValueId *from, const ValueId *to, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    if (alias_node_id(db, from[i]) != alias_node_id(db, to[i]))
      return false;
  return true;
}

static bool are_wild(const AliasDb *db, const ValueId *values, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    if (alias_tracks(db->module, values[i]) && !alias_is_wildcard(db, values[i]))
      return false;
  return true;
}

static bool are_parts(const AliasDb *db, ValueId holder, const ValueId *values, uint32_t count) {
  if (alias_is_wildcard(db, holder))
    return are_wild(db, values, count);
  const AliasNode *node = alias_node(db, holder);
  for (uint32_t i = 0; i < count; i++) {
    bool is_part = !alias_tracks(db->module, values[i]);
    for (uint32_t k = 0; k < node->part_count && !is_part; k++)
      is_part = node->parts[k] == alias_node_id(db, values[i]);
    if (!is_part)
      return false;
  }
  return true;
}

static bool function_is_linked(const AliasDb *db, ValueId function, RegionId id, uint32_t hidden) {
  const Region *body = ir_region(db->module, id);
  const Op *end = region_terminator(db->module, id);
  const ValueId *params = hidden ? body->params + hidden : body->params; // NULL if it has none
  return are_linked(db, &function, body->params, hidden) &&
         are_parts(db, function, params, body->param_count - hidden) &&
         are_parts(db, function, end->operands, end->operand_count);
}

static bool callee_is_linked(const AliasDb *db, const Op *op) {
  const Module *m = db->module;
  const Func *callee = ir_func(m, op->attrs.callee);
  if (callee->opaque)
    return are_wild(db, op->operands, op->operand_count) &&
           are_wild(db, op->results, op->result_count);
  if (op->kind == OP_FUNC_REF)
    return function_is_linked(db, op->results[0], callee->body, 0);
  return are_linked(db, op->operands, ir_region(m, callee->body)->params, op->operand_count) &&
         are_linked(db, region_terminator(m, callee->body)->operands, op->results,
                    op->result_count);
}

static bool loop_is_linked(const AliasDb *db, const Op *op) {
  const Module *m = db->module;
  const ValueId *params = ir_region(m, op->regions[0])->params;
  const ValueId *yielded = region_terminator(m, op->regions[0])->operands;
  if (op->kind == OP_FOR)
    return are_linked(db, op->operands + 3, op->results, op->result_count) &&
           are_linked(db, params + 1, op->results, op->result_count) &&
           are_linked(db, yielded, op->results, op->result_count);
  return are_linked(db, op->operands, params, op->operand_count) &&
         are_linked(db, region_terminator(m, op->regions[1])->operands, params,
                    op->operand_count) &&
         are_linked(db, yielded + 1, op->results, op->result_count) &&
         are_linked(db, ir_region(m, op->regions[1])->params, op->results, op->result_count);
}

static bool arms_are_linked(const AliasDb *db, const Op *op) {
  for (uint32_t r = 0; r < op->region_count; r++) {
    const Region *arm = ir_region(db->module, op->regions[r]);
    if (!are_parts(db, op->operands[0], arm->params, arm->param_count) ||
        !are_linked(db, ir_op(db->module, arm->last)->operands, op->results, op->result_count))
      return false;
  }
  return true;
}

static bool is_linked(const AliasDb *db, const Op *op) {
  if (kind_has(op->kind, TRAIT_VIEWS))
    return are_linked(db, op->operands, op->results, 1);
  if (kind_has(op->kind, TRAIT_CONTAINS))
    return op->result_count
               ? are_parts(db, op->results[0], op->operands, op->operand_count)
               : are_parts(db, op->operands[0], op->operands + op->operand_count - 1, 1);
  if (op_table[op->kind].attrs & ATTR_CALLEE)
    return callee_is_linked(db, op);
  if (op->kind == OP_APPLY)
    return are_parts(db, op->operands[0], op->operands + 1, op->operand_count - 1) &&
           are_parts(db, op->operands[0], op->results, op->result_count);
  if (op->kind == OP_CLOSURE)
    return function_is_linked(db, op->results[0], op->regions[0], 1);
  if (kind_has(op->kind, TRAIT_LOOP))
    return loop_is_linked(db, op);
  if (kind_has(op->kind, TRAIT_BRANCH))
    return arms_are_linked(db, op);
  return !kind_has(op->kind, TRAIT_EXTRACTS) || are_parts(db, op->operands[0], op->results, 1);
}

OpId audit_unlinked_op(const Audit *audit) {
  const Module *m = audit->module;
  for (OpId id = 1; id < ir_op_limit(m); id++)
    if (!op_is_erased(m, id) && !audit_is_opaque(audit, ir_op(m, id)->parent) &&
        !is_linked(audit->db, ir_op(m, id)))
      return id;
  return 0;
}
