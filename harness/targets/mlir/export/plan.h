// What is decided about a function before any of it is written.
#ifndef MLIR_EXPORT_PLAN_H
#define MLIR_EXPORT_PLAN_H

#include "harness/gen/formula.h"
#include "harness/targets/mlir/export/writer.h"

// How an element-wise op on scalars is written.
typedef struct ScalarForm {
  enum { FORM_ARITH, FORM_AFFINE_BOUND, FORM_AFFINE_APPLY } kind;
  FormulaId formula; // of which it is the last step, or FORMULA_COUNT
  ValueId operands[3];
  uint32_t operand_count;
  bool on_index;
} ScalarForm;

typedef enum LoopForm {
  LOOP_FOR,
  LOOP_PARALLEL,
  LOOP_FORALL,
  LOOP_LINALG,
  LOOP_AFFINE,
  LOOP_AFFINE_PARALLEL,
} LoopForm;

// Both forms of an i64 scalar are made where it is defined, so that the casts do not hide from a
// pass that the value is loop-invariant. So are both forms of a small tensor.
typedef struct Binding {
  const Term *plain, *index, *vector;
  bool born_index, needs_plain, needs_index, needs_vector;
  LoopForm loop; // of which it is the counter
  ScalarForm form;
} Binding;

void mlir_plan_function(Writer *w, FuncId func);
void mlir_need(Writer *w, ValueId value, bool as_index);
// Gives a value its term, and makes its other form if that is needed.
void mlir_bind(Writer *w, ValueId value, const Term *term);
bool mlir_is_scalar_op(const Module *m, const Op *op);

static inline bool mlir_takes_index(const Writer *w, const ScalarForm *form, uint32_t operand) {
  ValueId value = form->operands[operand];
  return form->on_index &&
         (w->bindings[value].born_index || value_type_id(w->m, value) == ELEM_I64);
}
static inline const Term *mlir_plain(const Writer *w, ValueId value) {
  return w->bindings[value].plain;
}
static inline const Term *mlir_form(const Writer *w, ValueId value, bool as_index) {
  return as_index ? w->bindings[value].index : w->bindings[value].plain;
}
static inline bool mlir_is_needed(const Writer *w, ValueId value) {
  return w->bindings[value].needs_plain || w->bindings[value].needs_index;
}
static inline ValueId loop_counter(const Module *m, const Op *loop) {
  return ir_region(m, loop->regions[0])->params[0];
}
static inline LoopForm mlir_loop_form(const Writer *w, const Op *loop) {
  return w->bindings[loop_counter(w->m, loop)].loop;
}
static inline bool loop_form_is_affine(LoopForm form) {
  return form == LOOP_AFFINE || form == LOOP_AFFINE_PARALLEL;
}
// Of a scalar constant.
static inline int64_t const_number(const Module *m, ValueId constant) {
  return (int64_t)ir_op(m, value_op(m, constant))->attrs.cell;
}

#endif
