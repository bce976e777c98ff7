// What is known of an integer term without a solver.
#include "oracle/smt/term.h"

static void narrow(Term *term, int64_t low, int64_t high) {
  if (low >= term->low && high <= term->high) {
    term->low = low;
    term->high = high;
  }
}

static int64_t least(int64_t a, int64_t b) {
  return a < b ? a : b;
}

static int64_t greatest(int64_t a, int64_t b) {
  return a > b ? a : b;
}

// Bounds let a loop such as `for 0 to n & 3` unroll in full, and most clamps fall away.
static void set_bounds(const Terms *t, Term *term) {
  const Term *x = term_at(t, term->operands[0]), *y = term_at(t, term->operands[1]);
  const Term *z = term_at(t, term->operands[2]);
  int64_t low = 0, high = 0;
  term->high = (int64_t)int_greatest(term->elem);
  term->low = ~term->high;
  switch (term->kind) {
  case OP_CONST:
    narrow(term, (int64_t)term->cell, (int64_t)term->cell);
    break;
  case OP_SELECT:
    narrow(term, least(y->low, z->low), greatest(y->high, z->high));
    break;
  case OP_MIN:
    narrow(term, least(x->low, y->low), least(x->high, y->high));
    break;
  case OP_MAX:
    narrow(term, greatest(x->low, y->low), greatest(x->high, y->high));
    break;
  case OP_AND:
  case OP_UMIN:
    if (x->low >= 0 || y->low >= 0)
      narrow(term, 0, least(x->low >= 0 ? x->high : INT64_MAX, y->low >= 0 ? y->high : INT64_MAX));
    break;
  case OP_UREM:
  case OP_REM:
    if (y->low > 0)
      narrow(term, term->kind == OP_REM && x->low < 0 ? 1 - y->high : 0, y->high - 1);
    break;
  case OP_ADD:
    if (!__builtin_add_overflow(x->low, y->low, &low) &&
        !__builtin_add_overflow(x->high, y->high, &high))
      narrow(term, low, high);
    break;
  case OP_SUB:
    if (!__builtin_sub_overflow(x->low, y->high, &low) &&
        !__builtin_sub_overflow(x->high, y->low, &high))
      narrow(term, low, high);
    break;
  case OP_MUL:
    if (x->low >= 0 && y->low >= 0 && !__builtin_mul_overflow(x->high, y->high, &high))
      narrow(term, x->low * y->low, high);
    break;
  case OP_CONVERT:
  case OP_UCONVERT:
    if (elem_is_int(x->elem) && (term->kind == OP_CONVERT || x->low >= 0))
      narrow(term, x->low, x->high);
    break;
  default:
    break;
  }
}

// An address that is a multiple of an element's size can name only so many places.
static uint64_t low_zeros(const Terms *t, const Term *term) {
  uint64_t x = term_at(t, term->operands[0])->low_zeros,
           y = term_at(t, term->operands[1])->low_zeros;
  switch (term->kind) {
  case OP_CONST:
    return term->cell ? (uint64_t)__builtin_ctzll(term->cell) : 64;
  case OP_ADD:
  case OP_SUB:
    return min_u64(x, y);
  case OP_MUL:
    return min_u64(x + y, 64);
  case OP_SELECT:
    return min_u64(y, term_at(t, term->operands[2])->low_zeros);
  default:
    return 0;
  }
}

void term_set_range(const Terms *t, Term *term) {
  set_bounds(t, term);
  term->low_zeros = (uint8_t)low_zeros(t, term);
}
