// The rules of simplify for branches. Those with a constant selector are left to const-prop.
#include "src/passes/shared/flow.h"
#include "src/passes/simplify/simplify.h"

enum {
  MAX_MERGED_RESULTS = 32,
  // An if becomes selects only where running both arms costs next to nothing.
  MAX_SPECULATED_OPS = 2,
  MAX_SPECULATED_CELLS = 64,
};

static bool replace_by_arm(Rewriter *r, OpId id, uint32_t arm, const ValueId *arguments) {
  if (!rewriter_begin(r, KNOWN_ARM, id))
    return false;
  const Op *op = ir_op(r->m, id);
  rewriter_release(r, op->operands[0]);
  op_replace_by_region(r->m, id, op->regions[arm], arguments);
  return true;
}

static bool swap_negated_arms(Rewriter *r, OpId id) {
  const Op *negation = value_op_if(r->m, ir_op(r->m, id)->operands[0], OP_NOT);
  if (!negation || !rewriter_begin(r, IF_NOT, id))
    return false;
  rewriter_set_operand(r, id, 0, negation->operands[0]);
  op_swap_regions(r->m, id, 0, 1);
  return true;
}

// The region of `owner` that holds `op` at any depth, or 0. `op` stands after or inside `owner`.
static RegionId enclosing_arm(const Module *m, OpId op, OpId owner) {
  for (RegionId outside = ir_op(m, owner)->parent; ir_op(m, op)->parent != outside;) {
    OpId parent = op_parent(m, op);
    if (parent == owner)
      return ir_op(m, op)->parent;
    op = parent;
  }
  return 0;
}

static bool merge_next_if(Rewriter *r, OpId id) {
  Module *m = r->m;
  const Op *first = ir_op(m, id), *second = ir_op(m, first->next);
  OpId second_id = first->next;
  if (second->kind != OP_IF || second->operands[0] != first->operands[0] ||
      first->result_count + second->result_count > MAX_MERGED_RESULTS ||
      !rewriter_begin(r, MERGE_IFS, id))
    return false;
  Flow kept[2], merged[2];
  flows_of(m, id, kept);
  flows_of(m, second_id, merged);
  for (uint32_t slot = 0; slot < first->result_count; slot++)
    FOR_USES(use, m, first->results[slot]) {
      RegionId arm = enclosing_arm(m, use_op(m, use), second_id);
      if (arm)
        op_set_operand(m, use_op(m, use), use_operand_index(m, use),
                       flow_input(kept, arm == second->regions[0] ? 0 : 1, slot));
    }
  for (uint32_t arm = 0; arm < 2; arm++) {
    Builder at = builder_before(m, ir_region(m, first->regions[arm])->last);
    FOR_OPS_SAFE(op, m, second->regions[arm])
      if (ir_op(m, op)->next)
        op_move(&at, op);
  }
  for (uint32_t slot = 0; slot < second->result_count; slot++) {
    ValueId inputs[] = {flow_input(merged, 0, slot), flow_input(merged, 1, slot)};
    flow_replace_uses(merged, slot, 0, flow_result(kept, flow_add_slot(kept, inputs)));
  }
  op_erase(m, second_id);
  return true;
}

// Every index but 0, in range or not, takes the second arm.
static bool switch_to_if(Rewriter *r, OpId id) {
  if (!rewriter_begin(r, SWITCH_TO_IF, id))
    return false;
  ValueId index = ir_op(r->m, id)->operands[0];
  Builder at = builder_before(r->m, id);
  ValueId is_first =
      build_binary(&at, OP_EQ, index, build_const(&at, value_type_id(r->m, index), 0));
  rewriter_morph(r, id, OP_IF, &is_first, 1, NULL);
  return true;
}

bool simplify_control_early(Rewriter *r, OpId id) {
  const Op *op = ir_op(r->m, id);
  if (op->kind == OP_IF)
    return swap_negated_arms(r, id) || merge_next_if(r, id);
  if (op->kind == OP_SWITCH && op->region_count <= 2)
    return op->region_count == 1 ? replace_by_arm(r, id, 0, NULL) : switch_to_if(r, id);
  const Op *made = op->kind == OP_MATCH ? value_op_if(r->m, op->operands[0], OP_CONSTRUCT) : NULL;
  return made && replace_by_arm(r, id, made->attrs.constructor, made->operands);
}

// A select of buffers would copy them, so only scalars and tensors pass.
static bool is_small_value(const Module *m, ValueId value) {
  const Type *type = value_type(m, value);
  return type->kind <= TYPE_TENSOR && type->cell_count <= MAX_SPECULATED_CELLS;
}

static bool is_cheap_arm(const Module *m, RegionId arm) {
  uint32_t count = 0;
  FOR_OPS(id, m, arm) {
    const Op *op = ir_op(m, id);
    if (op->next &&
        (++count > MAX_SPECULATED_OPS || op_table[op->kind].family != FAMILY_ELEMENTWISE ||
         !is_small_value(m, op->results[0])))
      return false;
  }
  return true;
}

static void if_to_select(Rewriter *r, OpId id) {
  Module *m = r->m;
  const Op *op = ir_op(m, id);
  if (!is_cheap_arm(m, op->regions[0]) || !is_cheap_arm(m, op->regions[1]))
    return;
  for (uint32_t slot = 0; slot < op->result_count; slot++)
    if (!is_small_value(m, op->results[slot]))
      return;
  if (!rewriter_begin(r, IF_TO_SELECT, id))
    return;
  // The new ops go after the if, where the walk comes next.
  Builder at = builder_after(m, id);
  for (uint32_t arm = 0; arm < 2; arm++)
    FOR_OPS_SAFE(inner, m, op->regions[arm])
      if (ir_op(m, inner)->next)
        op_move(&at, inner);
  const Op *taken = region_terminator(m, op->regions[0]);
  const Op *skipped = region_terminator(m, op->regions[1]);
  for (uint32_t slot = 0; slot < op->result_count; slot++) {
    ValueId operands[] = {op->operands[0], taken->operands[slot], skipped->operands[slot]};
    TypeId type = value_type_id(m, op->results[slot]);
    value_replace_uses(m, op->results[slot], build_value(&at, OP_SELECT, type, operands, 3, NULL));
  }
  rewriter_erase(r, id);
}

// A while with nothing in it may never end, so it is not empty in this sense.
static bool is_empty(const Module *m, const Op *op) {
  if (op->result_count || op->kind == OP_WHILE)
    return false;
  for (uint32_t i = 0; i < op->region_count; i++)
    if (region_terminator(m, op->regions[i])->previous)
      return false;
  return true;
}

void simplify_control_late(Rewriter *r, OpId id, IdVec *postponed) {
  const Op *op = ir_op(r->m, id);
  if (op->kind == OP_WHILE)
    simplify_while(r, id);
  simplify_flows(r, id, postponed);
  if (is_empty(r->m, op)) {
    if (rewriter_begin(r, EMPTY_CONTROL, id))
      rewriter_erase(r, id);
  } else if (op->kind == OP_IF) {
    if_to_select(r, id);
  }
}
