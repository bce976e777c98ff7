// Dropping flags, and making windows plain.
#include "harness/reduce/retype.h"
#include "harness/reduce/size.h"
#include "harness/reduce/steps.h"

// The subject is an op, or 0 for all. The object is the flags to drop.
static void list_flags(Plan *plan, uint32_t chunk) {
  (void)chunk;
  plan_add(plan, 0, UINT16_MAX, 0);
  for (FlagIndex flag = 0; flag < FLAG_COUNT; flag++)
    plan_add(plan, 0, 1U << flag, 0);
  for (uint32_t i = 0; i < plan->ops.count; i++) {
    Flags flags = ir_op(plan->c->module, plan->ops.at[i])->attrs.flags;
    for (uint32_t rest = flags; rest; rest &= rest - 1)
      plan_add(plan, plan->ops.at[i], rest & -rest, 0);
  }
}

static bool drop_flags(Draft *draft, Edit edit) {
  uint64_t edits = draft->m->edit_count;
  for (uint32_t i = 0; i < draft->plan->ops.count; i++) {
    OpId id = draft->plan->ops.at[i];
    Attrs attrs = ir_op(draft->m, id)->attrs;
    if ((edit.subject && id != edit.subject) || !(attrs.flags & edit.object))
      continue;
    attrs.flags &= ~edit.object;
    op_set_kind(draft->m, id, ir_op(draft->m, id)->kind, &attrs);
  }
  return draft->m->edit_count != edits;
}

const Step step_flags = {.list = list_flags, .apply = drop_flags};

// The variant is a list of the window, and the object an axis.
static void list_windows(Plan *plan, uint32_t chunk) {
  (void)chunk;
  const Module *m = plan->c->module;
  for (uint32_t i = 0; i < plan->ops.count; i++) {
    const Op *op = ir_op(m, plan->ops.at[i]);
    if (op_table[op->kind].attrs & ATTRS_OF_WINDOW)
      for (uint32_t axis = 0; axis < value_type(m, op->operands[0])->shape.rank; axis++)
        for (uint32_t list = 0; list < WINDOW_LIST_COUNT; list++)
          plan_add(plan, plan->ops.at[i], axis, list);
  }
}

static bool reset_entry(Draft *draft, Edit edit) {
  const Op *op = ir_op(draft->m, edit.subject);
  if (op_is_erased(draft->m, edit.subject))
    return false;
  Window plain = window_default(),
         *window = arena_copy(draft->arena, op->attrs.window, sizeof plain);
  window_list(window, edit.variant)[edit.object] = window_list(&plain, edit.variant)[edit.object];
  Attrs attrs = op->attrs;
  attrs.window = window;
  op_set_kind(draft->m, edit.subject, op->kind, &attrs);
  module_infer_again(draft->m);
  draft_forget_expectations(draft);
  return true;
}

const Step step_windows = {.list = list_windows, .apply = reset_entry};
