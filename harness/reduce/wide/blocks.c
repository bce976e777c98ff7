// Straightening graphs of blocks. A `jump_if` that is not needed goes as any op does.
#include "harness/reduce/steps.h"

enum { TIDY, ALWAYS_JUMP, LEAVE, DROP_PARAM };

static bool is_jump(const Op *op) {
  return op_table[op->kind].rule == RULE_JUMP;
}

// The subject is the op of blocks, or a jump; for DROP_PARAM it is the parameter.
static void list_blocks(Plan *plan, uint32_t chunk) {
  (void)chunk;
  const Module *m = plan->c->module;
  for (uint32_t i = 0; i < plan->ops.count; i++) {
    const Op *op = ir_op(m, plan->ops.at[i]);
    if (op->kind == OP_JUMP_IF)
      plan_add(plan, plan->ops.at[i], 0, ALWAYS_JUMP);
    if (op->kind != OP_BLOCKS)
      continue;
    plan_add(plan, plan->ops.at[i], 0, TIDY);
    for (uint32_t k = 0; k < op->region_count; k++) {
      const Region *block = ir_region(m, op->regions[k]);
      if (is_jump(ir_op(m, block->last)))
        plan_add(plan, block->last, 0, LEAVE);
      for (uint32_t n = 0; n < block->param_count; n++)
        plan_add(plan, block->params[n], 0, DROP_PARAM);
    }
  }
}

static IdVec jumps_in(Draft *draft, OpId id) {
  const Op *op = ir_op(draft->m, id);
  IdVec jumps = {0};
  for (uint32_t i = 0; i < op->region_count; i++)
    FOR_OPS(inner, draft->m, op->regions[i])
      if (is_jump(ir_op(draft->m, inner)))
        VEC_PUSH(draft->arena, &jumps, inner);
  return jumps;
}

static void drop_unreachable(Draft *draft, OpId id) {
  Module *m = draft->m;
  const Op *op = ir_op(m, id);
  bool *drop = memset(ARENA_ARRAY(draft->arena, bool, op->region_count), true, op->region_count);
  IdVec waiting = {0};
  VEC_PUSH(draft->arena, &waiting, 0);
  while (waiting.count) {
    uint32_t block = VEC_POP(&waiting);
    if (!drop[block])
      continue;
    drop[block] = false;
    FOR_OPS(inner, m, op->regions[block])
      if (is_jump(ir_op(m, inner)))
        VEC_PUSH(draft->arena, &waiting, (uint32_t)ir_op(m, inner)->attrs.block);
  }
  uint32_t *places = ARENA_ARRAY(draft->arena, uint32_t, op->region_count);
  for (uint32_t block = 0, kept = 0; block < op->region_count; kept += !drop[block++])
    places[block] = kept;
  op_drop_regions(m, id, drop);
  IdVec jumps = jumps_in(draft, id);
  for (uint32_t i = 0; i < jumps.count; i++) {
    const Op *jump = ir_op(m, jumps.at[i]);
    op_set_kind(m, jumps.at[i], jump->kind, &(Attrs){.block = places[jump->attrs.block]});
  }
}

// Moves each block that only one plain jump reaches to the place of that jump.
static void join_blocks(Draft *draft, OpId id) {
  Module *m = draft->m;
  const Op *op = ir_op(m, id);
  IdVec jumps = jumps_in(draft, id);
  uint32_t *entries = ARENA_ZEROED(draft->arena, uint32_t, op->region_count);
  for (uint32_t i = 0; i < jumps.count; i++)
    entries[ir_op(m, jumps.at[i])->attrs.block]++;
  for (uint32_t i = 0; i < jumps.count; i++) {
    const Op *jump = ir_op(m, jumps.at[i]);
    RegionId block = op->regions[jump->attrs.block];
    if (jump->kind != OP_JUMP || !jump->attrs.block || entries[jump->attrs.block] > 1)
      continue;
    region_empty_before(m, block, jumps.at[i], jump->operands);
    Builder at = builder_before(m, jumps.at[i]), emptied = builder_at_end(m, block);
    op_move(&at, ir_region(m, block)->last);
    build_statement(&emptied, OP_YIELD, NULL, 0);
    op_erase(m, jumps.at[i]);
  }
}

static void always_jump(Draft *draft, OpId id) {
  Module *m = draft->m;
  const Op *op = ir_op(m, id);
  while (op->next)
    op_erase(m, ir_region(m, op->parent)->last);
  op_set_kind(m, id, OP_JUMP, &(Attrs){.block = op->attrs.block});
  op_drop_operands(m, id, draft_flags(draft, op->operand_count, 0, 1));
}

// Yields what it would have passed on, as far as the types agree.
static bool leave(Draft *draft, OpId id) {
  Module *m = draft->m;
  const Op *jump = ir_op(m, id), *owner = ir_op(m, op_parent(m, id));
  ValueId *results = ARENA_ZEROED(draft->arena, ValueId, owner->result_count);
  for (uint32_t i = owner->result_count, unused = jump->operand_count; i-- > 0;) {
    for (uint32_t k = unused; k-- > 0 && !results[i];)
      if (value_type_id(m, jump->operands[k]) == value_type_id(m, owner->results[i]))
        results[i] = jump->operands[unused = k];
    if (!results[i] &&
        !(results[i] = draft_stand_in(draft, builder_before(m, id), owner->results[i])))
      return false;
  }
  op_set_kind(m, id, OP_YIELD, NULL);
  op_set_operands(m, id, results, owner->result_count);
  return true;
}

static bool drop_block_param(Draft *draft, ValueId param) {
  Module *m = draft->m;
  RegionId block = value_region(m, param);
  OpId id = ir_region(m, block)->owner;
  const Op *op = ir_op(m, id);
  uint32_t place = value_index(m, param);
  if (block == op->regions[0]) {
    value_replace_uses(m, param, op->operands[place]);
    op_drop_operands(m, id, draft_flags(draft, op->operand_count, place, place + 1));
  }
  if (!draft_replace_by_stand_in(draft, builder_at_start(m, block), param))
    return false;
  region_drop_params(m, block,
                     draft_flags(draft, ir_region(m, block)->param_count, place, place + 1));
  IdVec jumps = jumps_in(draft, id);
  for (uint32_t i = 0; i < jumps.count; i++) {
    const Op *jump = ir_op(m, jumps.at[i]);
    uint32_t operand = place + (jump->kind == OP_JUMP_IF);
    if (op->regions[jump->attrs.block] == block)
      op_drop_operands(m, jumps.at[i],
                       draft_flags(draft, jump->operand_count, operand, operand + 1));
  }
  return true;
}

static bool straighten(Draft *draft, Edit edit) {
  Module *m = draft->m;
  if (edit.variant == DROP_PARAM)
    return draft_has_value(draft, edit.subject) && drop_block_param(draft, edit.subject);
  if (op_is_erased(m, edit.subject) || (edit.variant == LEAVE && !leave(draft, edit.subject)))
    return false;
  if (edit.variant == ALWAYS_JUMP)
    always_jump(draft, edit.subject);
  OpId id = edit.variant == TIDY ? edit.subject : op_parent(m, edit.subject);
  drop_unreachable(draft, id);
  join_blocks(draft, id);
  drop_unreachable(draft, id);
  return true;
}

const Step step_blocks = {.list = list_blocks, .apply = straighten, .needs_values = true};
