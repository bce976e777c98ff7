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

static const Term *convert(Writer *w, const Term *x, Elem to, bool is_unsigned) {
  if (x->elem == to)
    return x;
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

bool mlir_computes_on_index(OpKind kind) {
  OpRule rule = op_table[kind].rule;
  return rule == RULE_BINARY || rule == RULE_COMPARE || rule == RULE_SELECT || kind == OP_NEG ||
         kind == OP_NOT;
}
