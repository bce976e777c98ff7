// The affine dialect, for the passes that look at nothing else.
//
// Its expressions are on unbounded integers, so they stand only for arithmetic that cannot wrap.
#include "harness/targets/mlir/writer.h"

// With a counter of 31 bits, an expression within these limits fits an i64.
enum { LARGEST_CONSTANT = 255, LARGEST_EXPRESSION = 7 };

static int64_t number_of(const Module *m, ValueId constant) {
  return (int64_t)ir_op(m, value_op(m, constant))->attrs.cell;
}

static bool is_constant_from(const Module *m, ValueId value, int64_t least) {
  return value_op_if(m, value, OP_CONST) && number_of(m, value) >= least;
}

static bool is_small_constant(const Module *m, ValueId value) {
  return is_constant_from(m, value, -LARGEST_CONSTANT) && number_of(m, value) <= LARGEST_CONSTANT;
}

// The bufferizer does not know that an affine.for repeats, and scf cannot become blocks inside one.
static bool has_only_affine_ops(const Module *m, RegionId body) {
  FOR_OPS(id, m, body) {
    const Op *op = ir_op(m, id);
    for (uint32_t i = 0; op->kind == OP_YIELD && i < op->operand_count; i++)
      if (value_type(m, op->operands[i])->kind == TYPE_TENSOR)
        return false;
    if (op->kind == OP_FOR ? !mlir_can_be_affine_loop(m, op)
                           : op->kind != OP_LOAD && op->kind != OP_STORE && op->kind != OP_PRINT &&
                                 op->kind != OP_YIELD && !mlir_is_scalar_op(m, op))
      return false;
  }
  return true;
}

// Users' own scf loops hardly ever have this form, so they stay what they are.
bool mlir_can_be_affine_loop(const Module *m, const Op *loop) {
  ValueId counter = ir_region(m, loop->regions[0])->params[0], upper = loop->operands[1];
  if (value_type_id(m, counter) != ELEM_I32 || value_use_count(m, counter) != 1)
    return false;
  const Op *user = ir_op(m, use_op(m, m->values.at[counter].first_use));
  bool is_symbol = !ir_region(m, value_region(m, upper))->owner;
  return user->kind == OP_UCONVERT && value_type_id(m, user->results[0]) == ELEM_I64 &&
         is_constant_from(m, loop->operands[0], 0) && is_constant_from(m, loop->operands[2], 1) &&
         (is_symbol || value_op_if(m, upper, OP_CONST)) && has_only_affine_ops(m, loop->regions[0]);
}

bool mlir_is_affine_body(const Writer *w, RegionId id) {
  const Region *region = ir_region(w->m, id);
  return region->param_count && w->bindings[region->params[0]].affine_size;
}

void mlir_put_affine_range(Writer *w, const Op *loop, const Term *counter) {
  mlir_put(w, "affine.for $v = $d to ", counter, number_of(w->m, loop->operands[0]));
  if (value_op_if(w->m, loop->operands[1], OP_CONST))
    mlir_put(w, "$d", number_of(w->m, loop->operands[1]));
  else
    mlir_put(w, "$v", w->bindings[loop->operands[1]].index);
  mlir_put(w, " step $d", number_of(w->m, loop->operands[2]));
}

uint32_t mlir_affine_size(const Writer *w, const Op *op) {
  if (value_type_id(w->m, op->results[0]) != ELEM_I64)
    return 0;
  if (op->kind == OP_CONST)
    return is_small_constant(w->m, op->results[0]);
  if (op->kind == OP_UCONVERT)
    return value_type_id(w->m, op->operands[0]) == ELEM_I32 &&
           w->bindings[op->operands[0]].affine_size;
  if (op->kind != OP_ADD && op->kind != OP_SUB &&
      (op->kind != OP_MUL || !value_op_if(w->m, op->operands[1], OP_CONST)))
    return 0;
  uint32_t left = w->bindings[op->operands[0]].affine_size;
  uint32_t right = w->bindings[op->operands[1]].affine_size;
  return left && right && left + right < LARGEST_EXPRESSION ? left + right + 1 : 0;
}

bool mlir_is_affine_access(const Writer *w, const Op *op) {
  if ((op->kind != OP_LOAD && op->kind != OP_STORE) || !mlir_is_affine_body(w, op->parent))
    return false;
  for (uint32_t i = 1 + (op->kind == OP_STORE); i < op->operand_count; i++)
    if (!w->bindings[op->operands[i]].affine_size)
      return false;
  return true;
}

static void put_expression(Writer *w, ValueId value) {
  const Op *op = ir_op(w->m, value_op(w->m, value));
  if (op->kind == OP_CONST) {
    mlir_put(w, "$d", number_of(w->m, value));
  } else if (op->kind == OP_UCONVERT) {
    mlir_put(w, "$v", w->bindings[op->operands[0]].index);
  } else {
    mlir_put(w, "(");
    put_expression(w, op->operands[0]);
    mlir_put(w, op->kind == OP_ADD ? " + " : op->kind == OP_SUB ? " - " : " * ");
    put_expression(w, op->operands[1]);
    mlir_put(w, ")");
  }
}

const Term *mlir_affine_access(Writer *w, const Op *op) {
  const Term *buffer = mlir_plain(w, op->operands[0]), *loaded = NULL;
  if (op->kind == OP_STORE)
    mlir_begin(w, "affine.store $v, $v", mlir_plain(w, op->operands[1]), buffer);
  else
    mlir_begin(w, "$v = affine.load $v", loaded = mlir_name(w, term_scalar(buffer->elem)), buffer);
  for (uint32_t axis = 0; axis < buffer->shape.rank; axis++) {
    mlir_put(w, axis ? ", " : "[");
    put_expression(w, op->operands[op->operand_count - buffer->shape.rank + axis]);
  }
  mlir_put(w, "] : $t\n", buffer);
  return loaded;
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
  if ((op->kind != OP_MIN && op->kind != OP_MAX) || value_type_id(m, op->results[0]) != ELEM_I64)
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
      mlir_put(w, "$d", number_of(w->m, op->operands[i]));
    else
      mlir_put(w, "d$d", next++);
    if (rest_of_range(w->m, op->operands[i]))
      mlir_put(w, " - d$d", next++);
  }
  mlir_put(w, ")>($V)\n", operands);
  return result;
}
