// Which forms of each scalar a function needs: i64, index, both or none.
//
// The counter of an i64 loop is an index, and so is what is computed from one, since that is where
// MLIR's loop passes look. A scalar whose users have all taken it into an op of their own, such as
// a step of a formula, is not written.
#include "harness/targets/mlir/writer.h"

bool mlir_is_scalar_op(const Module *m, const Op *op) {
  return op_table[op->kind].family == FAMILY_ELEMENTWISE &&
         type_id_is_scalar(value_type_id(m, op->results[0]));
}

static bool has_index_form(OpKind kind, FormulaId formula) {
  OpRule rule = op_table[kind].rule;
  if (formula != FORMULA_COUNT)
    return formula <= FORMULA_CEIL_UDIV;
  return rule == RULE_BINARY || rule == RULE_COMPARE || rule == RULE_SELECT || kind == OP_NEG ||
         kind == OP_NOT;
}

static bool is_narrow_index(const Writer *w, ValueId value) {
  return w->bindings[value].born_index && value_type_id(w->m, value) != ELEM_I64;
}

static void choose_form(Writer *w, const Op *op) {
  const Module *m = w->m;
  Binding *result = &w->bindings[op->results[0]];
  ScalarForm *form = &result->form;
  TypeId type = value_type_id(m, op->results[0]);
  form->formula = formula_find(m, op->results[0], form->operands);
  // The counter of an affine loop exists as an index only.
  if (form->formula != FORMULA_COUNT &&
      (is_narrow_index(w, form->operands[0]) || is_narrow_index(w, form->operands[1])))
    form->formula = FORMULA_COUNT;
  form->operand_count = form->formula == FORMULA_COUNT ? op->operand_count : 2;
  if (form->formula == FORMULA_COUNT && op->operand_count)
    memcpy(form->operands, op->operands, op->operand_count * sizeof *op->operands);
  bool takes_index = has_index_form(op->kind, form->formula) ||
                     (op_table[op->kind].rule == RULE_CONVERT && elem_is_int((Elem)type) &&
                      form->formula == FORMULA_COUNT);
  for (uint32_t i = 0; i < form->operand_count; i++)
    form->on_index |= takes_index && w->bindings[form->operands[i]].born_index;
  form->is_bound = mlir_is_affine_bound(w, op);
  result->born_index = (form->on_index || form->is_bound) && type == ELEM_I64;
  result->affine_size = mlir_affine_size(w, op);
}

static void choose_forms(Writer *w, RegionId region) {
  FOR_OPS(id, w->m, region) {
    const Op *op = ir_op(w->m, id);
    if (mlir_is_scalar_op(w->m, op))
      choose_form(w, op);
    if (op->kind == OP_FOR) {
      ValueId counter = ir_region(w->m, op->regions[0])->params[0];
      w->bindings[counter].affine_size = mlir_can_be_affine_loop(w->m, op);
      w->bindings[counter].born_index =
          w->bindings[counter].affine_size || value_type_id(w->m, counter) == ELEM_I64;
    }
    for (uint32_t i = 0; i < op->region_count; i++)
      choose_forms(w, op->regions[i]);
  }
}

void mlir_need(Writer *w, ValueId value, bool as_index) {
  *(as_index ? &w->bindings[value].needs_index : &w->bindings[value].needs_plain) = true;
}

static void note_scalar_needs(Writer *w, const Op *op) {
  Binding *result = &w->bindings[op->results[0]];
  if (!value_use_count(w->m, op->results[0]))
    mlir_need(w, op->results[0], result->born_index);
  if (!result->needs_plain && !result->needs_index)
    return;
  if (result->form.is_bound) {
    mlir_note_bound_needs(w, op);
    return;
  }
  for (uint32_t i = 0; i < result->form.operand_count; i++)
    mlir_need(w, result->form.operands[i], mlir_takes_index(w, &result->form, i));
}

// The first of the operands that are indices or offsets.
static uint32_t first_index(const Op *op) {
  switch (op->kind) {
  case OP_SWITCH:
    return 0;
  case OP_EXTRACT:
  case OP_LOAD:
  case OP_EXTRACT_SLICE:
  case OP_VIEW_SLICE:
  case OP_VIEW_INDEX:
    return 1;
  case OP_INSERT:
  case OP_STORE:
  case OP_INSERT_SLICE:
    return 2;
  default:
    return op->operand_count;
  }
}

static void note_operand_needs(Writer *w, const Op *op) {
  bool slices = op->kind == OP_INSERT_SLICE || op->kind == OP_EXTRACT_SLICE ||
                op->kind == OP_VIEW_SLICE || op->kind == OP_VIEW_INDEX;
  uint32_t first = first_index(op), end = mlir_is_affine_access(w, op) ? first : op->operand_count;
  for (uint32_t i = 0; i < end; i++) {
    ValueId value = op->operands[i];
    if (op->kind == OP_FOR && i < 3) {
      bool is_affine = mlir_is_affine_body(w, op->regions[0]);
      if (!is_affine || !value_op_if(w->m, value, OP_CONST))
        mlir_need(w, value, is_affine || value_type_id(w->m, value) == ELEM_I64);
    } else if (i < first || !slices ||
               !mlir_is_static_offset(w, value, mlir_last_offset(w, op, i - first))) {
      mlir_need(w, value, i >= first);
    }
  }
}

// Backwards, so that the users of a value come before it.
static void note_needs(Writer *w, RegionId region) {
  FOR_OPS_REVERSE(id, w->m, region) {
    const Op *op = ir_op(w->m, id);
    for (uint32_t i = 0; i < op->region_count; i++)
      note_needs(w, op->regions[i]);
    if (mlir_is_scalar_op(w->m, op))
      note_scalar_needs(w, op);
    else
      note_operand_needs(w, op);
  }
}

void mlir_plan_function(Writer *w, FuncId func) {
  choose_forms(w, ir_func(w->m, func)->body);
  note_needs(w, ir_func(w->m, func)->body);
}
