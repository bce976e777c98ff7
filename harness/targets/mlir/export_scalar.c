// Element-wise ops on scalars, which are also the bodies of linalg ops.
#include "harness/targets/mlir/writer.h"

#include "harness/targets/mlir_text.h"

static const char *const spellings[OP_KIND_COUNT][2] = {
#define SAME_OP(kind, on_integers, on_floats) [OP_##kind] = {on_integers, on_floats},
#define SAME_COMPARE SAME_OP
#include "harness/targets/mlir/arith.def"
};

const Term *mlir_constant(Writer *w, Term type, uint64_t cell) {
  const Term *term = mlir_name(w, type);
  mlir_begin(w, "$v = arith.constant ", term);
  mlir_text_cell(w->out, type.elem, cell);
  mlir_put(w, type.elem == ELEM_BOOL ? "\n" : " : $t\n", term);
  return term;
}

static const Term *with_constant(Writer *w, OpKind kind, const Term *x, int32_t number) {
  uint64_t cell = number ? cell_from_int(x->elem, number) : 0;
  return mlir_compute(w, kind, (const Term *[3]){x, mlir_constant(w, *x, cell)}, x->elem);
}

static const char *conversion(Elem from, Elem to, bool is_unsigned) {
  bool widens = elem_bits(to) > elem_bits(from);
  if (elem_is_float(from) && elem_is_float(to))
    return widens ? "extf" : "truncf";
  if (elem_is_float(from))
    return is_unsigned ? "fptoui" : "fptosi";
  if (elem_is_float(to))
    return is_unsigned ? "uitofp" : "sitofp";
  return !widens ? "trunci" : is_unsigned ? "extui" : "extsi";
}

static const Term *cast_index(Writer *w, const Term *x, Term type, bool is_unsigned) {
  return mlir_define(w, type, "arith.index_cast$s $v : $t to $r", is_unsigned ? "ui" : "", x, x);
}

static const Term *convert(Writer *w, const Term *x, Elem to, bool is_unsigned) {
  if (x->elem == to)
    return x;
  if (x->is_index)
    return cast_index(w, x, term_scalar(to), is_unsigned);
  if (to == ELEM_BOOL)
    return with_constant(w, OP_NE, x, 0);
  return mlir_define(w, term_scalar(to), "arith.$s $v : $t to $r",
                     conversion(x->elem, to, is_unsigned || x->elem == ELEM_BOOL), x, x);
}

const Term *mlir_compute(Writer *w, OpKind kind, const Term *const *x, Elem to) {
  bool on_floats = elem_is_float(x[0]->elem);
  const char *spelling = spellings[kind][on_floats];
  switch (op_table[kind].rule) {
  case RULE_BINARY:
    return mlir_define(w, *x[0], "$s $v, $v : $r", spelling, x[0], x[1]);
  case RULE_COMPARE:
    return mlir_define(w, term_scalar(ELEM_BOOL), "arith.cmp$s $s, $v, $v : $t",
                       on_floats ? "f" : "i", spelling, x[0], x[1], x[0]);
  case RULE_SELECT:
    return mlir_define(w, *x[1], "arith.select $v, $v, $v : $r", x[0], x[1], x[2]);
  case RULE_CONVERT:
    return convert(w, x[0], to, kind == OP_UCONVERT);
  case RULE_COPY:
    return x[0];
  default:
    if (spelling)
      return mlir_define(w, *x[0], "$s $v : $r", spelling, x[0]);
    if (kind == OP_NOT)
      return with_constant(w, OP_XOR, x[0], -1);
    return mlir_compute(w, OP_SUB, (const Term *[3]){mlir_constant(w, *x[0], 0), x[0]}, to);
  }
}

static const Term *apply_formula(Writer *w, FormulaId id, const Term *x, const Term *y) {
  static const struct {
    const char *name;
    bool is_second_result;
  } ops[FORMULA_COUNT] = {
#define SAME_FORMULA(formula, name) [FORMULA_##formula] = {name, false},
#define SAME_PAIR(formula, name) [FORMULA_##formula] = {name, true},
#include "harness/targets/mlir/arith.def"
  };
  static const char *const predicates[FORMULA_COUNT] = {
      [FORMULA_NOT_LT] = "uge",  [FORMULA_NOT_LE] = "ugt",     [FORMULA_NOT_GT] = "ule",
      [FORMULA_NOT_GE] = "ult",  [FORMULA_APART] = "one",      [FORMULA_NOT_APART] = "ueq",
      [FORMULA_ORDERED] = "ord", [FORMULA_NOT_ORDERED] = "uno"};
  if (predicates[id])
    return mlir_define(w, term_scalar(ELEM_BOOL), "arith.cmpf $s, $v, $v : $t", predicates[id], x,
                       y, x);
  if (!ops[id].is_second_result)
    return mlir_define(w, *x, "$s $v, $v : $r", ops[id].name, x, y);
  const Term *first = mlir_name(w, *x);
  const Term *second = mlir_name(w, id == FORMULA_CARRY ? term_scalar(ELEM_BOOL) : *x);
  mlir_line(w, "$v, $v = $s $v, $v : $t$s", first, second, ops[id].name, x, y, x,
            id == FORMULA_CARRY ? ", i1" : "");
  return second;
}

static const Term *export_computation(Writer *w, const Op *op, const ScalarForm *form) {
  if (form->is_bound)
    return mlir_affine_bound(w, op);
  const Term **x = mlir_terms(w, form->operand_count).at;
  for (uint32_t i = 0; i < form->operand_count; i++)
    x[i] = mlir_form(w, form->operands[i], mlir_takes_index(w, form, i));
  if (form->formula != FORMULA_COUNT)
    return apply_formula(w, form->formula, x[0], x[1]);
  // A narrow integer becomes an index in one step.
  if (op_table[op->kind].rule == RULE_CONVERT && elem_is_int(x[0]->elem) &&
      x[0]->elem != ELEM_I64 && value_type_id(w->m, op->results[0]) == ELEM_I64 &&
      !w->bindings[op->results[0]].needs_plain)
    return cast_index(w, x[0], TERM_INDEX, op->kind == OP_UCONVERT);
  return mlir_compute(w, op->kind, x, (Elem)value_type_id(w->m, op->results[0]));
}

void mlir_export_scalar_op(Writer *w, const Op *op) {
  Binding *binding = &w->bindings[op->results[0]];
  if (op->kind != OP_CONST) {
    if (binding->needs_plain || binding->needs_index)
      mlir_bind(w, op->results[0], export_computation(w, op, &binding->form));
    return;
  }
  if (binding->needs_index)
    binding->index = mlir_constant(w, TERM_INDEX, op->attrs.cell);
  if (binding->needs_plain)
    binding->plain =
        mlir_constant(w, term_scalar((Elem)value_type_id(w->m, op->results[0])), op->attrs.cell);
}
