// Terms on constants. The meaning that the solver gets is written apart from this, in z3/.
#include "oracle/arithmetic.h"
#include "oracle/external.h"
#include "oracle/smt/term.h"

TermId term_first_digest(Terms *t, const char *name) {
  return term_const(t, ELEM_I64, external_digest_start(name));
}

// For the terms that the oracle has no row function for.
static uint64_t compute_one(const Terms *t, const Term *term, uint64_t x, uint64_t y, uint64_t z) {
  switch (term->kind) {
  case OP_SELECT:
    return x ? y : z;
  case TERM_SAME:
    return x == y;
  case OP_FMA:
    return oracle_fma(term->elem, x, y, z);
  case OP_BITCAST:
    return oracle_bitcast(term->elem, x);
  case TERM_DIGEST:
    return external_digest_add(x, term_elem(t, term->operands[1]), y);
  case TERM_EXTERNAL:
    return external_cell(x, term->elem, y);
  default:
    return oracle_convert(term_elem(t, term->operands[0]), term->elem, term->kind == OP_UCONVERT,
                          x);
  }
}

void term_compute(const Terms *t, const Term *term, uint64_t *out, const uint64_t *const *operands,
                  uint32_t count) {
  const uint64_t *x = operands[0], *y = term->operands[1] ? operands[1] : x;
  const uint64_t *z = term->operands[2] ? operands[2] : x;
  Elem from = term_elem(t, term->operands[0]);
  if (term->kind < OP_KIND_COUNT && kind_is_arithmetic(term->kind))
    oracle_row_function(term->kind, from)(from, out, x, y, count);
  else
    for (uint32_t i = 0; i < count; i++)
      out[i] = compute_one(t, term, x[i], y[i], z[i]);
  for (uint32_t i = 0; elem_is_float(term->elem) && i < count; i++)
    out[i] = term_canonical(term->elem, out[i]);
}
