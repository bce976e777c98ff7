// Narrowing types toward the basic language: usual elements, and fewer axes.
#include "harness/reduce/retype.h"
#include "harness/reduce/size.h"
#include "harness/reduce/steps.h"

static void list_elems(Plan *plan, uint32_t chunk) {
  static const Elem usual[] = {ELEM_F32, ELEM_BF16, ELEM_I64, ELEM_I32, ELEM_I8};
  (void)chunk;
  const Module *m = plan->c->module;
  ElemSet used = ELEMS_NONE;
  for (ValueId value = 1; value < ir_value_limit(m); value++)
    used |= ELEM_SET(value_type(m, value)->elem);
  for (used &= ELEMS_ALL & ~ELEMS_BASIC; used; used &= used - 1)
    for (size_t i = 0; i < COUNT_OF(usual); i++)
      if (elem_is_float(elems_first(used)) == elem_is_float(usual[i]) &&
          elem_in(usual[i], profile_elems(plan->judge->profile)))
        plan_add(plan, elems_first(used), usual[i], 0);
}

static bool change_elem(Draft *draft, Edit edit) {
  case_change_elem(&draft->c, edit.subject, edit.object);
  return true;
}

const Step step_elems = {.list = list_elems, .apply = change_elem};

// The arrays of the subject's rank lose the object's axis, if its size is 1.
static void list_axes(Plan *plan, uint32_t chunk) {
  (void)chunk;
  const Module *m = plan->c->module;
  uint32_t unit_axes[MAX_RANK + 1] = {0};
  for (ValueId value = 1; value < ir_value_limit(m); value++) {
    const Shape *shape = &value_type(m, value)->shape;
    for (uint32_t axis = 0; axis < shape->rank; axis++)
      unit_axes[shape->rank] |= (shape->dims[axis] == 1) << axis;
  }
  for (uint32_t rank = MAX_RANK; rank > 1; rank--)
    for (uint32_t axis = 0; axis < rank; axis++)
      if (unit_axes[rank] >> axis & 1)
        plan_add(plan, rank, axis, 0);
}

static bool loses_axis(const Shape *shape, const Edit *edit) {
  return shape->rank == edit->subject && shape->dims[edit->object] == 1;
}

static void without_axis(const void *context, TypeKind *kind, Elem *elem, Shape *shape) {
  (void)kind;
  (void)elem;
  const Edit *edit = context;
  if (loses_axis(shape, edit))
    *shape = shape_without_axis(shape, edit->object);
}

static void drop_entry(void *list, size_t size, uint32_t axis, const void *filler) {
  char *entry = (char *)list + axis * size, *last = (char *)list + (MAX_RANK - 1) * size;
  memmove(entry, entry + size, (size_t)(last - entry));
  memcpy(last, filler, size);
}

static Attrs attrs_without_axis(Draft *draft, const Op *op, uint32_t axis, uint32_t rank) {
  uint32_t used = op_table[op->kind].attrs;
  Attrs attrs = op->attrs;
  if (used & ATTR_AXIS)
    attrs.axis -= attrs.axis > axis;
  if (used & ATTR_STEPS)
    drop_entry(attrs.steps, 1, axis, "");
  if (used & ATTR_PERM) {
    drop_entry(attrs.perm, 1, (uint8_t *)memchr(attrs.perm, (int)axis, rank) - attrs.perm, "");
    for (uint32_t i = 0; i + 1 < rank; i++)
      attrs.perm[i] -= attrs.perm[i] > axis;
  }
  if (used & ATTRS_OF_WINDOW) {
    Window plain = window_default(), *window = arena_copy(draft->arena, attrs.window, sizeof plain);
    for (uint32_t list = 0; list < WINDOW_LIST_COUNT; list++)
      drop_entry(window_list(window, list), sizeof(int32_t), axis, window_list(&plain, list));
    attrs.window = window;
  }
  return attrs;
}

// Where the op's operands for each axis start, or 0 if it has none.
static uint32_t first_index(OpRule rule) {
  if (rule == RULE_INSERT || rule == RULE_INSERT_SLICE)
    return 2;
  return rule == RULE_EXTRACT || rule == RULE_EXTRACT_SLICE || rule == RULE_VIEW_SLICE ||
         rule == RULE_VIEW_AT;
}

static bool drop_axis(Draft *draft, Edit edit) {
  Module *m = draft->m;
  for (uint32_t i = 0; i < draft->plan->ops.count; i++) {
    OpId id = draft->plan->ops.at[i];
    const Op *op = ir_op(m, id);
    OpRule rule = op_table[op->kind].rule;
    bool is_of_result = rule == RULE_IOTA || rule == RULE_VIEW_AT;
    if (op_is_erased(m, id) || !kind_is_plain(op->kind) ||
        !loses_axis(&value_type(m, is_of_result ? op->results[0] : op->operands[0])->shape, &edit))
      continue;
    Attrs attrs = attrs_without_axis(draft, op, edit.object, edit.subject);
    op_set_kind(m, id, op->kind, &attrs);
    uint32_t index = first_index(rule) + edit.object;
    if (first_index(rule))
      op_drop_operands(m, id, draft_flags(draft, op->operand_count, index, index + 1));
  }
  case_retype(&draft->c, (Retyping){without_axis, &edit});
  module_infer_again(m);
  return draft_inputs_fit(draft);
}

const Step step_axes = {.list = list_axes, .apply = drop_axis};
