// Cutting out runs of ops. Their results become the constants that they held, so the rest of the
// program computes what it did, and most cuts keep the failure.
#include "harness/reduce/steps.h"

enum {
  CUT_PLAIN,
  CUT_FLATTENING,   // its ops stay, but each region op gives way to its largest region
  CUT_EXPOSING,     // values that only the run used become results, or are printed
  CUT_TO_ARGUMENTS, // its results become arguments, which no pass can fold
  CUT_KEEPING_ORPHANS,
  CUT_VARIANTS,
  LONGEST_RUN_TO_ARGUMENTS = 4,
};

static uint32_t count_ops(const Plan *plan) {
  return plan->ops.count;
}

static void list_runs(Plan *plan, uint32_t chunk) {
  plan_add_chunks(plan, plan->ops.count, chunk,
                  chunk == 1                          ? CUT_VARIANTS
                  : chunk <= LONGEST_RUN_TO_ARGUMENTS ? CUT_TO_ARGUMENTS + 1
                                                      : CUT_EXPOSING + 1);
}

static void add_argument(Draft *draft, ValueId value) {
  Module *m = draft->m;
  for (Input *input = draft->c.inputs.at; input != VEC_END(&draft->c.inputs); input++) {
    Datum **arguments = ARENA_ARRAY(draft->arena, Datum *, input->argument_count + 1);
    for (uint32_t i = 0; i < input->argument_count; i++)
      arguments[i] = input->arguments[i];
    arguments[input->argument_count++] = draft_contents(draft, value);
    input->arguments = arguments;
  }
  value_replace_uses(
      m, value, region_add_param(m, ir_func(m, module_main(m))->body, value_type_id(m, value)));
  draft_forget_expectations(draft);
}

static bool is_stand_in(const Module *m, const Op *op) {
  bool wraps = op->kind == OP_ALLOC || op->kind == OP_TO_BUFFER || op->kind == OP_CAST;
  return op->kind == OP_CONST || (wraps && op->operand_count == 1 && value_op(m, op->operands[0]) &&
                                  is_stand_in(m, ir_op(m, value_op(m, op->operands[0]))));
}

// Tells whether the op has no used result left.
static bool replace_results(Draft *draft, OpId id, uint32_t variant) {
  Module *m = draft->m;
  const Op *op = ir_op(m, id);
  for (uint32_t i = 0; i < op->result_count; i++)
    if (value_use_count(m, op->results[i]) && !type_has_cells(value_type(m, op->results[i])))
      return false;
  if (variant == CUT_TO_ARGUMENTS && region_func(m, op->parent) == module_main(m)) {
    for (uint32_t i = 0; i < op->result_count; i++)
      if (value_use_count(m, op->results[i]))
        add_argument(draft, op->results[i]);
    return true;
  }
  if (is_stand_in(m, op))
    return op_results_unused(m, id);
  bool replaced = true;
  for (uint32_t i = 0; i < op->result_count; i++)
    replaced &= draft_replace_by_stand_in(draft, builder_before(m, id), op->results[i]);
  return replaced;
}

static void expose(Draft *draft, ValueId value) {
  Module *m = draft->m;
  const Type *type = value_type(m, value);
  if (!draft_has_value(draft, value) || value_op_if(m, value, OP_CONST) || type->holds_function ||
      (value_use_count(m, value) && type->kind != TYPE_BUFFER))
    return;
  RegionId region = value_region(m, value);
  OpId end = ir_region(m, region)->last;
  if (ir_region(m, region)->func == module_main(m)) {
    // @main's buffer arguments are observed anyway, and one mention of any other is enough.
    bool is_observed = type->kind == TYPE_BUFFER && !value_op(m, value);
    FOR_USES(use, m, value)
      is_observed |= use_op(m, use) == end;
    if (!is_observed)
      op_add_operand(m, end, value);
  } else if (type_has_cells(type) && !value_use_count(m, value) &&
             profile_allows(draft->plan->judge->profile, OP_PRINT, type->kind, type->elem) &&
             ir_op(m, ir_region(m, region)->owner)->kind != OP_FUSED) {
    Builder before_end = builder_before(m, end);
    build_statement(&before_end, OP_PRINT, &value, 1);
  }
}

static bool flatten_run(Draft *draft, Edit edit) {
  const Module *m = draft->m;
  uint64_t edits_before = m->edit_count;
  for (uint32_t i = edit.object; edit.object - edit.subject > 1 && i-- > edit.subject;) {
    const Op *op = ir_op(m, draft->plan->ops.at[i]);
    uint32_t largest = 0;
    for (uint32_t k = 1; k < op->region_count; k++)
      if (region_op_count(m, op->regions[k]) > region_op_count(m, op->regions[largest]))
        largest = k;
    if (op->kind != OP_CLOSURE)
      step_unwrap.apply(draft, (Edit){draft->plan->ops.at[i], largest, 0});
  }
  return m->edit_count != edits_before;
}

static bool cut_run(Draft *draft, Edit edit) {
  if (edit.variant == CUT_FLATTENING)
    return flatten_run(draft, edit);
  Module *m = draft->m;
  const IdVec *ops = &draft->plan->ops;
  // An op with regions goes only if all that it holds is in the run.
  bool *reaches_past = ARENA_ZEROED(draft->arena, bool, ir_op_limit(m));
  uint32_t next = edit.object;
  while (next < ops->count && op_is_erased(m, ops->at[next]))
    next++;
  if (next < ops->count && edit.object - edit.subject > 1)
    for (OpId outer = op_parent(m, ops->at[next]); outer; outer = op_parent(m, outer))
      reaches_past[outer] = true;
  IdVec operands = {0};
  uint64_t edits_before = m->edit_count;
  for (uint32_t i = edit.object; i-- > edit.subject;) {
    OpId id = ops->at[i];
    if (op_is_erased(m, id) || reaches_past[id] || !replace_results(draft, id, edit.variant))
      continue;
    for (uint32_t k = 0; k < ir_op(m, id)->operand_count; k++)
      VEC_PUSH(draft->arena, &operands, ir_op(m, id)->operands[k]);
    op_erase(m, id);
  }
  if (m->edit_count == edits_before)
    return false;
  draft->keeps_orphans = edit.variant == CUT_KEEPING_ORPHANS;
  if (edit.variant != CUT_EXPOSING)
    return true;
  for (uint32_t i = 0; i < operands.count; i++)
    expose(draft, operands.at[i]);
  draft_retype_main(draft);
  return true;
}

const Step step_cut = {
    .count = count_ops, .list = list_runs, .apply = cut_run, .needs_values = true};
