// Flattening control flow and calls, and shortening chains of values.
#include "harness/reduce/steps.h"

#include "src/ir/clone.h"

enum { UNWRAP, DROP_ARM };

static void list_regions(Plan *plan, uint32_t chunk) {
  (void)chunk;
  for (uint32_t i = 0; i < plan->ops.count; i++) {
    const Op *op = ir_op(plan->c->module, plan->ops.at[i]);
    for (uint32_t k = 0; k < op->region_count && op->kind != OP_CLOSURE; k++)
      plan_add(plan, plan->ops.at[i], k, UNWRAP);
    for (uint32_t k = op->region_count; op->kind == OP_SWITCH && k-- > 0;)
      plan_add(plan, plan->ops.at[i], k, DROP_ARM);
  }
}

// What a region's parameter is on its first run, or 0 if no value stands for that.
static ValueId first_argument(Draft *draft, OpId id, uint32_t index, uint32_t param) {
  const Op *op = ir_op(draft->m, id);
  if (op->kind == OP_FOR)
    return op->operands[param ? param + 2 : 0];
  if ((op->kind == OP_WHILE || op->kind == OP_BLOCKS) && !index)
    return op->operands[param];
  const Op *construct =
      op->kind == OP_MATCH ? value_op_if(draft->m, op->operands[0], OP_CONSTRUCT) : NULL;
  if (construct && construct->attrs.constructor == index)
    return construct->operands[param];
  return draft_stand_in(draft, builder_before(draft->m, id),
                        ir_region(draft->m, op->regions[index])->params[param]);
}

static void copy_region_before(Draft *draft, OpId id, RegionId region, const ValueId *arguments,
                               IdVec *yielded) {
  Module *m = draft->m;
  Cloner cloner = cloner_new(m, m, draft->arena);
  for (uint32_t i = 0; i < ir_region(m, region)->param_count; i++)
    cloner_bind(&cloner, ir_region(m, region)->params[i], arguments[i]);
  Builder before = builder_before(m, id);
  clone_region_ops(&cloner, &before, region);
  const Op *end = region_terminator(m, region);
  *yielded = (IdVec){0};
  for (uint32_t i = 0; i < end->operand_count; i++)
    VEC_PUSH(draft->arena, yielded, cloner_value(&cloner, end->operands[i]));
}

// The test alone, or the test, the body and the test again.
static void unwrap_while(Draft *draft, OpId id, bool with_body) {
  const Op *op = ir_op(draft->m, id);
  IdVec values;
  copy_region_before(draft, id, op->regions[0], op->operands, &values);
  if (with_body) {
    copy_region_before(draft, id, op->regions[1], values.at + 1, &values);
    copy_region_before(draft, id, op->regions[0], values.at, &values);
  }
  op_replace(draft->m, id, values.at + 1);
}

static bool unwrap(Draft *draft, Edit edit) {
  Module *m = draft->m;
  const Op *op = ir_op(m, edit.subject);
  if (op_is_erased(m, edit.subject) || edit.object >= op->region_count)
    return false;
  if (edit.variant == DROP_ARM) {
    op_drop_regions(m, edit.subject,
                    draft_flags(draft, op->region_count, edit.object, edit.object + 1));
    return op->region_count > 0;
  }
  if (op->kind == OP_WHILE) {
    unwrap_while(draft, edit.subject, edit.object == 1);
    return true;
  }
  const Region *region = ir_region(m, op->regions[edit.object]);
  if (ir_op(m, region->last)->kind == OP_JUMP)
    return false;
  FOR_OPS_SAFE(id, m, op->regions[edit.object])
    if (ir_op(m, id)->kind == OP_JUMP_IF)
      op_erase(m, id);
  ValueId *arguments = ARENA_ARRAY(draft->arena, ValueId, region->param_count);
  for (uint32_t i = 0; i < region->param_count; i++)
    arguments[i] = first_argument(draft, edit.subject, edit.object, i);
  op_replace_by_region(m, edit.subject, op->regions[edit.object], arguments);
  return true;
}

const Step step_unwrap = {.list = list_regions, .apply = unwrap, .needs_values = true};

static void list_calls(Plan *plan, uint32_t chunk) {
  (void)chunk;
  for (uint32_t i = 0; i < plan->ops.count; i++)
    if (kind_has(ir_op(plan->c->module, plan->ops.at[i])->kind, TRAIT_CALLS))
      plan_add(plan, plan->ops.at[i], 0, 0);
}

static bool inline_call(Draft *draft, Edit edit) {
  Module *m = draft->m;
  const Op *op = ir_op(m, edit.subject);
  if (op_is_erased(m, edit.subject))
    return false;
  RegionId body = op->kind == OP_CALL ? ir_func(m, (FuncId)op->attrs.callee)->body : 0;
  if (op->kind == OP_APPLY) {
    const Op *callee = ir_op(m, value_op(m, op->operands[0]));
    if (callee->kind == OP_FUNC_REF) {
      op_set_kind(m, edit.subject, OP_CALL, &callee->attrs);
      op_set_operands(m, edit.subject, op->operands + 1, op->operand_count - 1);
      return true;
    }
    body = callee->kind == OP_CLOSURE ? callee->regions[0] : 0;
  }
  if (!body || op_ancestor_in(m, edit.subject, body))
    return false;
  IdVec results;
  copy_region_before(draft, edit.subject, body, op->operands, &results);
  op_replace(m, edit.subject, results.at);
  return true;
}

const Step step_inline = {.list = list_calls, .apply = inline_call};

enum { MOST_SUBSTITUTES = 5, LOOK_BACK = 40 };

typedef struct Substitutes {
  const Module *m;
  TypeId type;
  ValueId values[MOST_SUBSTITUTES];
  uint32_t count;
} Substitutes;

static void consider(Substitutes *found, const ValueId *values, uint32_t count) {
  for (uint32_t i = 0; i < count && found->count < MOST_SUBSTITUTES; i++) {
    bool fits = value_type_id(found->m, values[i]) == found->type;
    for (uint32_t k = 0; k < found->count; k++)
      fits &= found->values[k] != values[i];
    if (fits)
      found->values[found->count++] = values[i];
  }
}

// Its operands, what was put into its first operand, then whatever is near and in scope.
static Substitutes find_substitutes(Arena *arena, const Module *m, OpId id, TypeId type) {
  Substitutes found = {m, type, {0}, 0};
  const Op *op = ir_op(m, id);
  consider(&found, op->operands, op->operand_count);
  const Op *maker = ir_op(m, op->operand_count ? value_op(m, op->operands[0]) : 0);
  consider(&found, maker->operands, maker->operand_count);
  IdVec near = values_in_scope(arena, m, id, type, LOOK_BACK);
  consider(&found, near.at, near.count);
  return found;
}

static void list_substitutes(Plan *plan, uint32_t chunk) {
  (void)chunk;
  const Module *m = plan->c->module;
  for (uint32_t i = plan->ops.count; i-- > 0;) {
    const Op *op = ir_op(m, plan->ops.at[i]);
    for (uint32_t k = 0; k < op->result_count; k++) {
      if (!value_use_count(m, op->results[k]))
        continue;
      Substitutes found =
          find_substitutes(plan->arena, m, plan->ops.at[i], value_type_id(m, op->results[k]));
      for (uint32_t n = 0; n < found.count; n++)
        plan_add(plan, op->results[k], found.values[n], 0);
    }
  }
}

static bool substitute(Draft *draft, Edit edit) {
  Module *m = draft->m;
  if (!draft_has_value(draft, edit.subject) || !draft_has_value(draft, edit.object))
    return false;
  value_replace_uses(m, edit.subject, edit.object);
  if (op_results_unused(m, value_op(m, edit.subject)))
    op_erase(m, value_op(m, edit.subject));
  return true;
}

const Step step_forward = {.list = list_substitutes, .apply = substitute};
