// Dropping parameters, results, carried values and items, with all that feeds them.
#include "harness/reduce/steps.h"

#include "src/ir/typing.h"

static void drop_operand(Draft *draft, OpId op, uint32_t index) {
  op_drop_operands(draft->m, op,
                   draft_flags(draft, ir_op(draft->m, op)->operand_count, index, index + 1));
}

static void drop_yielded(Draft *draft, RegionId region, uint32_t index) {
  drop_operand(draft, ir_region(draft->m, region)->last, index);
}

// Uses that no stand-in can take stay behind, and the verifier then refuses the draft.
static void drop_result(Draft *draft, OpId id, uint32_t index) {
  const Op *op = ir_op(draft->m, id);
  draft_replace_by_stand_in(draft, builder_before(draft->m, id), op->results[index]);
  op_drop_results(draft->m, id, draft_flags(draft, op->result_count, index, index + 1));
}

static void drop_param(Draft *draft, RegionId id, uint32_t index) {
  const Region *region = ir_region(draft->m, id);
  draft_replace_by_stand_in(draft, builder_at_start(draft->m, id), region->params[index]);
  region_drop_params(draft->m, id, draft_flags(draft, region->param_count, index, index + 1));
}

static void drop_op_result(Draft *draft, OpId id, uint32_t index) {
  Module *m = draft->m;
  const Op *op = ir_op(m, id);
  if (op->kind == OP_FOR) {
    value_replace_uses(m, op->results[index], op->operands[index + 3]);
    value_replace_uses(m, ir_region(m, op->regions[0])->params[index + 1], op->operands[index + 3]);
    drop_param(draft, op->regions[0], index + 1);
    drop_operand(draft, id, index + 3);
  }
  if (op->kind == OP_WHILE) {
    drop_yielded(draft, op->regions[0], index + 1);
    drop_param(draft, op->regions[1], index);
  } else {
    for (uint32_t i = 0; i < op->region_count; i++)
      if (region_terminator(draft->m, op->regions[i])->kind != OP_JUMP)
        drop_yielded(draft, op->regions[i], index);
  }
  drop_result(draft, id, index);
}

static void drop_while_operand(Draft *draft, OpId id, uint32_t index) {
  const Op *op = ir_op(draft->m, id);
  value_replace_uses(draft->m, ir_region(draft->m, op->regions[0])->params[index],
                     op->operands[index]);
  drop_param(draft, op->regions[0], index);
  drop_yielded(draft, op->regions[1], index);
  drop_operand(draft, id, index);
}

static IdVec calls_of(Draft *draft, FuncId func) {
  IdVec calls = {0};
  for (OpId id = 1; id < ir_op_limit(draft->m); id++)
    if (!op_is_erased(draft->m, id) && ir_op(draft->m, id)->kind == OP_CALL &&
        ir_op(draft->m, id)->attrs.callee == func)
      VEC_PUSH(draft->arena, &calls, id);
  return calls;
}

static void drop_func_param(Draft *draft, FuncId func, uint32_t index) {
  drop_param(draft, ir_func(draft->m, func)->body, index);
  IdVec calls = calls_of(draft, func);
  for (uint32_t i = 0; i < calls.count; i++)
    drop_operand(draft, calls.at[i], index);
  if (func != module_main(draft->m))
    return;
  draft_forget_expectations(draft);
  for (Input *input = draft->c.inputs.at; input != VEC_END(&draft->c.inputs); input++)
    memmove(input->arguments + index, input->arguments + index + 1,
            (--input->argument_count - index) * sizeof(Datum *));
}

static void drop_func_result(Draft *draft, FuncId func, uint32_t index) {
  Module *m = draft->m;
  IdVec calls = calls_of(draft, func);
  for (uint32_t i = 0; i < calls.count; i++)
    drop_result(draft, calls.at[i], index);
  drop_yielded(draft, ir_func(m, func)->body, index);
  const Op *end = region_terminator(m, ir_func(m, func)->body);
  func_set_results(m, func, value_types(m, end->operands, end->operand_count, draft->arena),
                   end->operand_count);
  draft_forget_expectations(draft);
}

enum { OP_RESULT, WHILE_OPERAND, FUNC_PARAM, FUNC_RESULT, TRANSPARENT };

// Indices fall, so that dropping one leaves those of the edits after it right.
static void add_each(Plan *plan, uint32_t subject, uint32_t count, uint32_t variant) {
  while (count-- > 0)
    plan_add(plan, subject, count, variant);
}

static void list_signatures(Plan *plan, uint32_t chunk) {
  (void)chunk;
  const Module *m = plan->c->module;
  for (uint32_t i = plan->ops.count; i-- > 0;) {
    const Op *op = ir_op(m, plan->ops.at[i]);
    if (op->region_count && op->kind != OP_CLOSURE)
      add_each(plan, plan->ops.at[i], op->result_count, OP_RESULT);
    if (op->kind == OP_WHILE)
      add_each(plan, plan->ops.at[i], op->operand_count, WHILE_OPERAND);
  }
  FOR_FUNCS(id, m) {
    const Func *func = ir_func(m, id);
    add_each(plan, id, func->result_count, FUNC_RESULT);
    add_each(plan, id, ir_region(m, func->body)->param_count, FUNC_PARAM);
    add_each(plan, id, func->opaque, TRANSPARENT);
  }
}

static bool shorten_signature(Draft *draft, Edit edit) {
  if (edit.variant >= FUNC_PARAM ? !func_exists(draft->m, edit.subject)
                                 : op_is_erased(draft->m, edit.subject))
    return false;
  if (edit.variant == OP_RESULT)
    drop_op_result(draft, edit.subject, edit.object);
  else if (edit.variant == WHILE_OPERAND)
    drop_while_operand(draft, edit.subject, edit.object);
  else if (edit.variant == FUNC_PARAM)
    drop_func_param(draft, edit.subject, edit.object);
  else if (edit.variant == FUNC_RESULT)
    drop_func_result(draft, edit.subject, edit.object);
  else
    func_set_opaque(draft->m, edit.subject, false);
  return true;
}

const Step step_signatures = {
    .list = list_signatures, .apply = shorten_signature, .needs_values = true};

static void list_operands(Plan *plan, uint32_t chunk) {
  (void)chunk;
  for (uint32_t i = 0; i < plan->ops.count; i++) {
    const Op *op = ir_op(plan->c->module, plan->ops.at[i]);
    if (op->kind == OP_LIST || op->kind == OP_TUPLE || op->kind == OP_CONCAT)
      add_each(plan, plan->ops.at[i], op->operand_count, 0);
  }
}

static bool drop_item(Draft *draft, Edit edit) {
  Module *m = draft->m;
  const Op *op = ir_op(m, edit.subject);
  if (op_is_erased(m, edit.subject))
    return false;
  drop_operand(draft, edit.subject, edit.object);
  ValueId result = op->results[0];
  Typing typing = op_result_type(m, op->kind, op->operands, op->operand_count, &op->attrs,
                                 value_type_id(m, result));
  if (typing.error)
    return false;
  value_set_type(m, result, typing.result);
  FOR_USES(use, m, result) {
    const Op *user = ir_op(m, use_op(m, use));
    if (user->kind == OP_PROJECT && user->attrs.index > edit.object)
      op_set_kind(m, use_op(m, use), OP_PROJECT, &(Attrs){.index = user->attrs.index - 1});
  }
  draft_retype_main(draft);
  return true;
}

const Step step_operands = {.list = list_operands, .apply = drop_item};
