#include "oracle/smt/z3/encode.h"

typedef Z3_ast Binary(Z3_context z, Z3_ast x, Z3_ast y);

Z3_ast z3_number(Z3_context z, Elem elem, uint64_t cell) {
  uint32_t width = elem_bits(elem);
  return Z3_mk_unsigned_int64(z, cell & UINT64_MAX >> (64 - width), Z3_mk_bv_sort(z, width));
}

Z3_ast z3_widened(Z3_context z, Elem elem, bool is_unsigned, Z3_ast x) {
  return (is_unsigned ? Z3_mk_zero_ext : Z3_mk_sign_ext)(z, 64 - elem_bits(elem), x);
}

static Z3_ast count_bits(Z3_context z, OpKind kind, Elem elem, Z3_ast x) {
  uint32_t width = elem_bits(elem);
  Z3_ast count = z3_number(z, elem, kind == OP_POPCOUNT ? 0 : width);
  for (uint32_t i = 0; i < width; i++) {
    uint32_t place = kind == OP_CTZ ? width - 1 - i : i;
    Z3_ast bit = Z3_mk_extract(z, place, place, x);
    if (kind == OP_POPCOUNT)
      count = Z3_mk_bvadd(z, count, Z3_mk_zero_ext(z, width - 1, bit));
    else
      count = Z3_mk_ite(z, Z3_mk_eq(z, bit, z3_number(z, ELEM_I1, 1)),
                        z3_number(z, elem, width - 1 - i), count);
  }
  return count;
}

static Z3_ast encode_int(Z3_context z, OpKind kind, Elem elem, Z3_ast x, Z3_ast y) {
  // SMT-LIB's shifts agree with ours past the width.
  static Binary *const direct[OP_KIND_COUNT] = {
      [OP_ADD] = Z3_mk_bvadd,   [OP_SUB] = Z3_mk_bvsub,  [OP_MUL] = Z3_mk_bvmul,
      [OP_DIV] = Z3_mk_bvsdiv,  [OP_REM] = Z3_mk_bvsrem, [OP_UDIV] = Z3_mk_bvudiv,
      [OP_UREM] = Z3_mk_bvurem, [OP_AND] = Z3_mk_bvand,  [OP_OR] = Z3_mk_bvor,
      [OP_XOR] = Z3_mk_bvxor,   [OP_SHL] = Z3_mk_bvshl,  [OP_SHR] = Z3_mk_bvashr,
      [OP_USHR] = Z3_mk_bvlshr, [OP_LT] = Z3_mk_bvslt,   [OP_ULT] = Z3_mk_bvult};
  Z3_ast zero = z3_number(z, elem, 0);
  switch (kind) {
  case OP_DIV:
  case OP_UDIV:
    return Z3_mk_ite(z, Z3_mk_eq(z, y, zero), z3_number(z, elem, UINT64_MAX),
                     direct[kind](z, x, y));
  case OP_REM:
  case OP_UREM:
    return Z3_mk_ite(z, Z3_mk_eq(z, y, zero), x, direct[kind](z, x, y));
  case OP_MIN:
  case OP_UMIN:
    return Z3_mk_ite(z, direct[kind == OP_MIN ? OP_LT : OP_ULT](z, x, y), x, y);
  case OP_MAX:
  case OP_UMAX:
    return Z3_mk_ite(z, direct[kind == OP_MAX ? OP_LT : OP_ULT](z, x, y), y, x);
  case OP_NEG:
    return Z3_mk_bvneg(z, x);
  case OP_ABS:
    return Z3_mk_ite(z, Z3_mk_bvslt(z, x, zero), Z3_mk_bvneg(z, x), x);
  case OP_NOT:
    return Z3_mk_bvnot(z, x);
  case OP_POPCOUNT:
  case OP_CLZ:
  case OP_CTZ:
    return count_bits(z, kind, elem, x);
  default:
    return direct[kind](z, x, y);
  }
}

Z3_ast z3_encode(Z3_context z, const Term *term, Elem from, const Z3_ast *operands) {
  Z3_ast x = operands[0], y = operands[1];
  Elem to = term->elem;
  if (term->kind == TERM_SAME)
    return Z3_mk_eq(z, x, y);
  if (term->kind == OP_SELECT)
    return Z3_mk_ite(z, x, y, operands[2]);
  if (term->kind == OP_BITCAST)
    return elem_is_float(to) ? z3_canonical(z, to, x) : x;
  if (from == ELEM_BOOL)
    return term->kind == OP_NOT ? Z3_mk_not(z, x) : Z3_mk_and(z, 2, operands);
  if (elem_is_float(from) || elem_is_float(to))
    return z3_encode_float(z, term->kind, from, to, operands);
  if (op_table[term->kind].rule == RULE_CONVERT)
    return Z3_mk_extract(z, elem_bits(to) - 1, 0,
                         z3_widened(z, from, term->kind == OP_UCONVERT, x));
  return encode_int(z, term->kind, from, x, y);
}
