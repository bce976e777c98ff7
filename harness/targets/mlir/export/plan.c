// Which forms of each scalar a function needs: i64, index, both or none.
//
// The counter of an i64 loop is an index, and so is what is computed from one, since that is where
// MLIR's loop passes look. A scalar whose users have all taken it into an op of their own, such as
// a step of a formula, is not written.
#include "harness/targets/mlir/export/parts.h"

bool mlir_is_scalar_op(const Module *m, const Op *op) {
  return op_table[op->kind].family == FAMILY_ELEMENTWISE &&
         type_id_is_scalar(value_type_id(m, op->results[0]));
}

static bool gives_index(const Op *op) {
  return op_table[op->kind].rule == RULE_DIM || op_table[op->kind].rule == RULE_ADDRESS;
}

static bool has_index_form(const Op *op, FormulaId formula, Elem to) {
  OpRule rule = op_table[op->kind].rule;
  if (formula != FORMULA_COUNT)
    return formulas[formula].plain_op == OP_DIV || formulas[formula].plain_op == OP_UDIV;
  if (rule == RULE_CONVERT)
    return op->kind != OP_BITCAST && elem_is_int(to);
  return rule == RULE_BINARY || rule == RULE_COMPARE || rule == RULE_SELECT || op->kind == OP_NEG ||
         op->kind == OP_NOT;
}

// The counter of an affine loop exists as an index only.
static bool is_narrow_index(const Writer *w, ValueId value) {
  return w->bindings[value].born_index && !elem_is_index(value_type_id(w->m, value));
}

static FormulaId find_formula(const Writer *w, const Op *op, ValueId operands[2]) {
  FormulaId id = formula_find(w->m, op->results[0], operands);
  if (id == FORMULA_COUNT || is_narrow_index(w, operands[0]) || is_narrow_index(w, operands[1]))
    return FORMULA_COUNT;
  bool on_index = value_type_id(w->m, operands[0]) == ELEM_INDEX;
  return on_index && !has_index_form(op, id, ELEM_INDEX) ? FORMULA_COUNT : id;
}

static void choose_form(Writer *w, const Op *op) {
  Binding *result = &w->bindings[op->results[0]];
  ScalarForm *form = &result->form;
  Elem elem = (Elem)value_type_id(w->m, op->results[0]);
  form->formula = find_formula(w, op, form->operands);
  form->operand_count = form->formula == FORMULA_COUNT ? op->operand_count : 2;
  if (form->formula == FORMULA_COUNT && op->operand_count)
    memcpy(form->operands, op->operands, op->operand_count * sizeof *op->operands);
  for (uint32_t i = 0; i < form->operand_count; i++)
    form->on_index |=
        w->bindings[form->operands[i]].born_index && has_index_form(op, form->formula, elem);
  form->kind = mlir_is_affine_bound(w, op)   ? FORM_AFFINE_BOUND
               : mlir_is_affine_apply(w, op) ? FORM_AFFINE_APPLY
                                             : FORM_ARITH;
  result->born_index = (form->on_index || form->kind != FORM_ARITH) && elem_is_index(elem);
}

static void choose_forms(Writer *w, RegionId region) {
  FOR_OPS(id, w->m, region) {
    const Op *op = ir_op(w->m, id);
    if (mlir_is_scalar_op(w->m, op))
      choose_form(w, op);
    if (gives_index(op))
      w->bindings[op->results[0]].born_index = true;
    if (op->kind == OP_FOR) {
      ValueId counter = loop_counter(w->m, op);
      LoopForm form = mlir_choose_loop_form(w, op);
      w->bindings[counter].loop = form;
      w->bindings[counter].born_index =
          loop_form_is_affine(form) || elem_is_index(value_type_id(w->m, counter));
    }
    for (uint32_t i = 0; i < op->region_count; i++)
      choose_forms(w, op->regions[i]);
  }
}

void mlir_need(Writer *w, ValueId value, bool as_index) {
  *(as_index ? &w->bindings[value].needs_index : &w->bindings[value].needs_plain) = true;
}

static void note_scalar_needs(Writer *w, const Op *op) {
  const ScalarForm *form = &w->bindings[op->results[0]].form;
  if (!mlir_is_needed(w, op->results[0]))
    return;
  if (form->kind == FORM_AFFINE_BOUND)
    mlir_note_bound_needs(w, op);
  else if (form->kind == FORM_AFFINE_APPLY)
    mlir_note_affine_needs(w, op->results[0]);
  else
    for (uint32_t i = 0; i < form->operand_count; i++)
      mlir_need(w, form->operands[i], mlir_takes_index(w, form, i));
}

// The first of the operands that are indices, offsets or sizes.
static uint32_t first_index(const Module *m, const Op *op) {
  switch (op_table[op->kind].rule) {
  case RULE_SWITCH:
    return 0;
  case RULE_EXTRACT:
  case RULE_EXTRACT_SLICE:
  case RULE_VIEW_SLICE:
  case RULE_VIEW_INDEX:
    return 1;
  case RULE_INSERT:
  case RULE_INSERT_SLICE:
    return 2;
  default:
    return op->operand_count -
           (kind_has(op->kind, TRAIT_SIZED) ? value_type(m, op->results[0])->dynamic_count : 0);
  }
}

static void note_operand_needs(Writer *w, const Op *op) {
  uint32_t first = first_index(w->m, op);
  bool is_affine = mlir_is_affine_access(w, op);
  for (uint32_t i = 0; i < op->operand_count; i++) {
    if (i >= first && is_affine)
      mlir_note_affine_needs(w, op->operands[i]);
    else if (i < first || !mlir_is_static_offset(w, op, i))
      mlir_need(w, op->operands[i], i >= first);
  }
}

static void note_loop_needs(Writer *w, const Op *op) {
  LoopForm form = mlir_loop_form(w, op);
  for (uint32_t i = 0; i < op->operand_count; i++) {
    ValueId value = op->operands[i];
    if (i >= 3)
      mlir_need(w, value, false);
    else if (form != LOOP_LINALG &&
             (!loop_form_is_affine(form) || !value_op_if(w->m, value, OP_CONST)))
      mlir_need(w, value, form != LOOP_FOR || elem_is_index(value_type_id(w->m, value)));
  }
}

static void note_op_needs(Writer *w, const Op *op) {
  const Module *m = w->m;
  const Op *owner = ir_op(m, ir_region(m, op->parent)->owner);
  if (mlir_only_notes_style(w, op))
    return;
  // An op that nothing uses is written all the same, for the passes to remove.
  if (op->result_count == 1 && !value_use_count(m, op->results[0]))
    mlir_need(w, op->results[0], w->bindings[op->results[0]].born_index);
  if (mlir_is_scalar_op(m, op)) {
    note_scalar_needs(w, op);
  } else if (mlir_is_vector_op(w, op)) {
    mlir_note_vector_needs(w, op);
  } else if (op->kind == OP_FOR) {
    note_loop_needs(w, op);
  } else if (op->kind == OP_IF && mlir_is_affine_body(w, op->parent)) {
    const Op *test = ir_op(m, value_op(m, op->operands[0]));
    mlir_note_affine_needs(w, test->operands[0]);
    mlir_note_affine_needs(w, test->operands[1]);
  } else if (op->kind == OP_YIELD && owner->kind == OP_FOR &&
             mlir_loop_form(w, owner) == LOOP_PARALLEL) {
    for (uint32_t i = 0; i < op->operand_count; i++)
      mlir_need(w, mlir_reduced_operand(m, owner, i), false);
  } else if (op_reaches_address(op)) {
    mlir_note_address_needs(w, op);
  } else if (op->kind != OP_ASSUME && op->kind != OP_GLOBAL) {
    note_operand_needs(w, op);
  }
}

// Backwards, so that the users of a value come before it.
static void note_needs(Writer *w, RegionId region) {
  FOR_OPS_REVERSE(id, w->m, region) {
    const Op *op = ir_op(w->m, id);
    for (uint32_t i = 0; i < op->region_count; i++)
      note_needs(w, op->regions[i]);
    note_op_needs(w, op);
  }
}

void mlir_plan_function(Writer *w, FuncId func) {
  RegionId body = ir_func(w->m, func)->body;
  w->has_vectors =
      !(w->style & SPELL_TOSA) && (w->style & SPELL_VECTORS || mlir_asks_for_vectors(w->m, body));
  choose_forms(w, body);
  note_needs(w, body);
}

static void bind_array(Writer *w, Binding *binding, const Term *term) {
  if (term->is_vector) {
    binding->vector = term;
    binding->plain = binding->needs_plain ? mlir_from_vector(w, term) : NULL;
  } else {
    binding->plain = term;
    binding->vector = binding->needs_vector ? mlir_to_vector(w, term) : NULL;
  }
}

void mlir_bind(Writer *w, ValueId value, const Term *term) {
  Binding *binding = &w->bindings[value];
  Elem elem = value_type(w->m, value)->elem;
  if (term->kind != TYPE_SCALAR) {
    bind_array(w, binding, term);
  } else if (term->elem == ELEM_INDEX) {
    binding->index = term;
    binding->plain = binding->needs_plain ? mlir_convert(w, term, elem, false) : NULL;
  } else {
    binding->plain = term;
    binding->index = binding->needs_index ? mlir_convert(w, term, ELEM_INDEX, false) : NULL;
  }
}
