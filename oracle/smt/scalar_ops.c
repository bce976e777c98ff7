// Scalar ops, with the conditions under which they touch a hazard.
#include "oracle/corners.h"
#include "oracle/smt/machine.h"

// The encoding has no condition for these.
enum {
  UNENCODED = HAZARD_ROUNDING | HAZARD_NEAR_ROUNDING | HAZARD_DENORMAL | HAZARD_NOT_FINITE |
              HAZARD_NEGATIVE_ZERO
};

static TermId is_least(Terms *t, TermId x) {
  return term_is(t, x, (uint64_t)(INT64_MIN >> spare_bits(term_elem(t, x))));
}

static TermId is_oversize(Terms *t, TermId amount) {
  Elem elem = term_elem(t, amount);
  return term_op(t, OP_UGE, amount, term_const(t, elem, elem_bits(elem)));
}

static TermId wraps(Terms *t, OpKind kind, TermId x, TermId y, TermId result) {
  TermId zero = term_const(t, term_elem(t, x), 0);
  switch (kind) {
  case OP_ADD:
  case OP_SUB: {
    TermId fell = term_op(t, OP_LT, result, x);
    return term_op(t, OP_XOR, fell, term_op(t, kind == OP_ADD ? OP_LT : OP_GT, y, zero));
  }
  case OP_MUL: {
    TermId lost = term_op(t, OP_NE, term_op(t, OP_DIV, result, y), x);
    TermId negates_least = term_is(t, y, UINT64_MAX);
    negates_least = term_and(t, negates_least, is_least(t, x));
    lost = term_and(t, lost, term_op(t, OP_NE, y, zero));
    return term_or(t, lost, negates_least);
  }
  case OP_SHL:
    return term_op(t, OP_NE, term_op(t, OP_SHR, result, y), x);
  case OP_NEG:
  case OP_ABS:
    return is_least(t, x);
  default:
    return TERM_FALSE;
  }
}

static void note_int_hazards(Machine *mc, OpKind kind, TermId x, TermId y, TermId result) {
  Terms *t = mc->terms;
  if (mc->watched & HAZARD_INT_OVERFLOW)
    machine_hazard_if(mc, HAZARD_INT_OVERFLOW, wraps(t, kind, x, y, result));
  if (kind == OP_SHL || kind == OP_SHR || kind == OP_USHR)
    machine_hazard_if(mc, HAZARD_OVERSIZE_SHIFT, is_oversize(t, y));
  if (kind == OP_DIV || kind == OP_REM || kind == OP_UDIV || kind == OP_UREM)
    machine_hazard_if(mc, HAZARD_DIV_BY_ZERO, term_is(t, y, 0));
  if (kind == OP_DIV || kind == OP_REM) {
    TermId least = is_least(t, x);
    machine_hazard_if(mc, HAZARD_DIV_OVERFLOW, term_and(t, least, term_is(t, y, UINT64_MAX)));
  }
}

TermId machine_compute(Machine *mc, OpKind kind, TermId x, TermId y) {
  TermId result = term_op(mc->terms, kind, x, y);
  Elem elem = term_elem(mc->terms, x);
  if (elem_is_float(elem)) {
    mc->unencoded |= mc->watched & UNENCODED;
    if (kind == OP_POW || kind == OP_RSQRT)
      machine_hazard_if(mc, HAZARD_LIBRARY_MATH, TERM_TRUE);
  } else if (elem != ELEM_BOOL && mc->watched & INT_CORNERS) {
    note_int_hazards(mc, kind, x, y, result);
  }
  return result;
}

static TermId fits(Terms *t, bool is_unsigned, Elem to, TermId x) {
  Elem from = term_elem(t, x);
  double half = (double)((uint64_t)1 << (elem_bits(to) - 1)), least = is_unsigned ? 0 : -half;
  TermId beyond = term_const(t, from, float_cell(from, is_unsigned ? 2 * half : half));
  // If the type cannot hold least - 1, it holds nothing between that and the least either.
  uint64_t below = float_cell(from, least - 1);
  OpKind above = float_value(from, below) == least ? OP_GE : OP_GT;
  TermId high_enough = term_op(t, above, x, term_const(t, from, below));
  return term_and(t, high_enough, term_op(t, OP_LT, x, beyond));
}

TermId machine_convert(Machine *mc, OpKind kind, Elem to, TermId x) {
  Terms *t = mc->terms;
  bool from_float = elem_is_float(term_elem(t, x));
  if (from_float || elem_is_float(to))
    mc->unencoded |= mc->watched & UNENCODED;
  if (from_float && elem_is_int(to) && mc->watched & HAZARD_SATURATED_CONVERT)
    machine_hazard_if(mc, HAZARD_SATURATED_CONVERT,
                      term_not(t, fits(t, kind == OP_UCONVERT, to, x)));
  return term_convert(t, kind, to, x);
}
