// affine.min and affine.max, which the passes on scf loops look for in their bounds.
#include "harness/targets/mlir/export/parts.h"

enum { LARGEST_CONSTANT = 255 };

static bool is_small_constant(const Module *m, ValueId value) {
  return value_op_if(m, value, OP_CONST) && const_number(m, value) >= -LARGEST_CONSTANT &&
         const_number(m, value) <= LARGEST_CONSTANT;
}

// upper - counter of one loop, which fits unless the input touches the hazard of loop overflow.
static const Op *rest_of_range(const Module *m, ValueId value) {
  const Op *difference = value_op_if(m, value, OP_SUB);
  ValueId counter = difference ? difference->operands[1] : 0;
  if (!counter || value_op(m, counter) || value_index(m, counter))
    return NULL;
  OpId owner = ir_region(m, value_region(m, counter))->owner;
  const Op *loop = owner ? ir_op(m, owner) : NULL;
  bool is_rest = loop && loop->kind == OP_FOR && loop->operands[1] == difference->operands[0];
  return is_rest ? difference : NULL;
}

bool mlir_is_affine_bound(const Writer *w, const Op *op) {
  const Module *m = w->m;
  if ((op->kind != OP_MIN && op->kind != OP_MAX) ||
      !elem_is_index(value_type_id(m, op->results[0])))
    return false;
  FOR_USES(use, m, op->results[0])
    if (ir_op(m, use_op(m, use))->kind == OP_FOR && use_operand_index(m, use) < 2)
      return true;
  return rest_of_range(m, op->operands[0]) || rest_of_range(m, op->operands[1]);
}

enum { MOST_DIMENSIONS = 4 };

// The values that the map of an affine.min or affine.max takes.
static uint32_t bound_dimensions(const Module *m, const Op *op, ValueId values[MOST_DIMENSIONS]) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < 2; i++) {
    const Op *rest = rest_of_range(m, op->operands[i]);
    if (!is_small_constant(m, op->operands[i]))
      values[count++] = rest ? rest->operands[0] : op->operands[i];
    if (rest)
      values[count++] = rest->operands[1];
  }
  return count;
}

void mlir_note_bound_needs(Writer *w, const Op *op) {
  ValueId values[MOST_DIMENSIONS];
  for (uint32_t count = bound_dimensions(w->m, op, values); count--;)
    mlir_need(w, values[count], true);
}

const Term *mlir_affine_bound(Writer *w, const Op *op) {
  ValueId values[MOST_DIMENSIONS] = {0};
  Terms operands = mlir_terms(w, bound_dimensions(w->m, op, values));
  const Term *result = mlir_name(w, TERM_INDEX);
  mlir_begin(w, "$v = affine.$s affine_map<(", result, op_table[op->kind].name);
  for (uint32_t i = 0; i < operands.count; i++) {
    operands.at[i] = w->bindings[values[i]].index;
    mlir_put(w, i ? ", d$d" : "d$d", (int64_t)i);
  }
  for (int64_t i = 0, next = 0; i < 2; i++) {
    mlir_put(w, i ? ", " : ") -> (");
    if (is_small_constant(w->m, op->operands[i]))
      mlir_put(w, "$d", const_number(w->m, op->operands[i]));
    else
      mlir_put(w, "d$d", next++);
    if (rest_of_range(w->m, op->operands[i]))
      mlir_put(w, " - d$d", next++);
  }
  mlir_put(w, ")>($V)\n", operands);
  return result;
}
