// Dropping an argument or a result of an external function, at all its calls.
#include "harness/reduce/steps.h"

enum { ARGUMENT, RESULT };

static void list_externs(Plan *plan, uint32_t chunk) {
  (void)chunk;
  for (uint32_t i = 0; i < plan->ops.count; i++) {
    const Op *op = ir_op(plan->c->module, plan->ops.at[i]);
    for (uint32_t k = op->kind == OP_EXTERN ? op->operand_count : 0; k-- > 0;)
      plan_add(plan, plan->ops.at[i], k, ARGUMENT);
    for (uint32_t k = op->kind == OP_EXTERN ? op->result_count : 0; k-- > 0;)
      plan_add(plan, plan->ops.at[i], k, RESULT);
  }
}

static bool shorten_extern(Draft *draft, Edit edit) {
  Module *m = draft->m;
  const char *name = ir_op(m, edit.subject)->attrs.name;
  if (op_is_erased(m, edit.subject))
    return false;
  for (uint32_t i = 0; i < draft->plan->ops.count; i++) {
    OpId id = draft->plan->ops.at[i];
    const Op *op = ir_op(m, id);
    uint32_t count = edit.variant == ARGUMENT ? op->operand_count : op->result_count;
    if (op_is_erased(m, id) || op->kind != OP_EXTERN || strcmp(op->attrs.name, name) != 0 ||
        edit.object >= count)
      continue;
    const bool *drop = draft_flags(draft, count, edit.object, edit.object + 1);
    if (edit.variant == ARGUMENT)
      op_drop_operands(m, id, drop);
    else if (draft_replace_by_stand_in(draft, builder_before(m, id), op->results[edit.object]))
      op_drop_results(m, id, drop);
  }
  draft_forget_expectations(draft);
  return true;
}

const Step step_externs = {.list = list_externs, .apply = shorten_extern, .needs_values = true};
