// Making run-time sizes static: all at once, or one value's.
#include "harness/reduce/retype.h"
#include "harness/reduce/steps.h"

static void list_dynamic(Plan *plan, const ValueId *values, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    if (value_type(plan->c->module, values[i])->dynamic_count)
      plan_add(plan, values[i], 0, 0);
}

enum { MAKE_STATIC, DROP_CAST };

// The subject is a value, or 0 for all.
static void list_sizes(Plan *plan, uint32_t chunk) {
  (void)chunk;
  const Module *m = plan->c->module;
  const Region *body = ir_region(m, ir_func(m, module_main(m))->body);
  plan_add(plan, 0, 0, MAKE_STATIC);
  list_dynamic(plan, body->params, body->param_count);
  for (uint32_t i = 0; i < plan->ops.count; i++) {
    const Op *op = ir_op(m, plan->ops.at[i]);
    if (op->kind == OP_CAST)
      plan_add(plan, op->results[0], 0, DROP_CAST);
    else if (kind_has(op->kind, TRAIT_SIZED))
      list_dynamic(plan, op->results, 1);
  }
}

static void make_static(Draft *draft, ValueId value, const Shape *shape) {
  Module *m = draft->m;
  const Type *type = value_type(m, value);
  const Op *op = ir_op(m, value_op(m, value));
  if (value_op(m, value) && kind_has(op->kind, TRAIT_SIZED))
    op_set_operands(m, value_op(m, value), op->operands, op->operand_count - type->dynamic_count);
  value_set_type(m, value, type_shaped(&m->types, type->kind, type->elem, *shape));
}

// A value that the run did not reach is likely to be like one of its type that it did.
static void make_all_static(Draft *draft) {
  Module *m = draft->m;
  Map models = {0};
  for (ValueId value = 1; value < ir_value_limit(m); value++)
    if (draft_has_value(draft, value) && draft_seen(draft, value))
      *map_slot(draft->arena, &models, value_type_id(m, value)) = value;
  for (ValueId value = 1; value < ir_value_limit(m); value++) {
    if (!draft_has_value(draft, value) || !value_type(m, value)->dynamic_count)
      continue;
    ValueId model = draft_seen(draft, value) ? value : map_get(&models, value_type_id(m, value));
    Shape shape = draft_shape(draft, model ? model : value);
    make_static(draft, value, &shape);
  }
}

static void drop_idle_casts(Draft *draft) {
  Module *m = draft->m;
  for (OpId id = 1; id < ir_op_limit(m); id++) {
    const Op *op = ir_op(m, id);
    if (!op_is_erased(m, id) && op->kind == OP_CAST &&
        value_type_id(m, op->operands[0]) == value_type_id(m, op->results[0]))
      op_replace(m, id, op->operands);
  }
}

static bool settle_sizes(Draft *draft, Edit edit) {
  Module *m = draft->m;
  if (!edit.subject) {
    make_all_static(draft);
  } else if (!draft_has_value(draft, edit.subject)) {
    return false;
  } else if (edit.variant == DROP_CAST) {
    op_replace(m, value_op(m, edit.subject), ir_op(m, value_op(m, edit.subject))->operands);
  } else {
    Shape shape = draft_shape(draft, edit.subject);
    make_static(draft, edit.subject, &shape);
  }
  module_infer_again(m);
  drop_idle_casts(draft);
  draft_forget_expectations(draft);
  return draft_inputs_fit(draft);
}

const Step step_sizes = {.list = list_sizes, .apply = settle_sizes, .needs_values = true};
