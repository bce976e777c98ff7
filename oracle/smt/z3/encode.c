#include "oracle/smt/z3/encode.h"

typedef Z3_ast Binary(Z3_context z, Z3_ast x, Z3_ast y);

static Z3_ast both(Z3_context z, Z3_ast x, Z3_ast y) {
  return Z3_mk_and(z, 2, (Z3_ast[]){x, y});
}

static Z3_ast either(Z3_context z, Z3_ast x, Z3_ast y) {
  return Z3_mk_or(z, 2, (Z3_ast[]){x, y});
}

Z3_ast z3_number(Z3_context z, Elem elem, uint64_t cell) {
  uint32_t width = elem_bits(elem);
  return Z3_mk_unsigned_int64(z, cell & UINT64_MAX >> (64 - width), Z3_mk_bv_sort(z, width));
}

static Z3_ast widened(Z3_context z, Elem elem, bool is_unsigned, Z3_ast x) {
  return (is_unsigned ? Z3_mk_zero_ext : Z3_mk_sign_ext)(z, 64 - elem_bits(elem), x);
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
  default:
    return direct[kind](z, x, y);
  }
}

static uint32_t exponent_bits(Elem elem) {
  return elem == ELEM_F64 ? 11 : 8;
}

static uint32_t fraction_bits(Elem elem) {
  return elem_bits(elem) - 1 - exponent_bits(elem);
}

static Z3_sort float_sort(Z3_context z, Elem elem) {
  return Z3_mk_fpa_sort(z, exponent_bits(elem), fraction_bits(elem) + 1);
}

static Z3_ast sign_mask(Z3_context z, Elem elem) {
  return z3_number(z, elem, (uint64_t)1 << (elem_bits(elem) - 1));
}

static Z3_ast magnitude(Z3_context z, Elem elem, Z3_ast x) {
  return Z3_mk_bvand(z, x, Z3_mk_bvnot(z, sign_mask(z, elem)));
}

static Z3_ast is_nan(Z3_context z, Elem elem, Z3_ast x) {
  uint64_t infinity = (((uint64_t)1 << exponent_bits(elem)) - 1) << fraction_bits(elem);
  return Z3_mk_bvugt(z, magnitude(z, elem, x), z3_number(z, elem, infinity));
}

static Z3_ast is_negative(Z3_context z, Elem elem, Z3_ast x) {
  return Z3_mk_bvslt(z, x, z3_number(z, elem, 0));
}

static Z3_ast nan_if(Z3_context z, Elem elem, Z3_ast condition, Z3_ast otherwise) {
  return Z3_mk_ite(z, condition, z3_number(z, elem, canonical_nan(elem)), otherwise);
}

Z3_ast z3_canonical(Z3_context z, Elem elem, Z3_ast bits) {
  return nan_if(z, elem, is_nan(z, elem, bits), bits);
}

static Z3_ast as_float(Z3_context z, Elem elem, Z3_ast bits) {
  return Z3_mk_fpa_to_fp_bv(z, bits, float_sort(z, elem));
}

static Z3_ast as_bits(Z3_context z, Elem elem, Z3_ast number) {
  return nan_if(z, elem, Z3_mk_fpa_is_nan(z, number), Z3_mk_fpa_to_ieee_bv(z, number));
}

// An unsigned number that orders floats, with -0 below +0.
static Z3_ast rank(Z3_context z, Elem elem, Z3_ast x) {
  return Z3_mk_ite(z, is_negative(z, elem, x), Z3_mk_bvnot(z, x),
                   Z3_mk_bvor(z, x, sign_mask(z, elem)));
}

static Z3_ast order_floats(Z3_context z, OpKind kind, Elem elem, Z3_ast x, Z3_ast y) {
  Z3_ast unordered = either(z, is_nan(z, elem, x), is_nan(z, elem, y));
  Z3_ast below = Z3_mk_bvult(z, rank(z, elem, x), rank(z, elem, y));
  if (kind == OP_MIN || kind == OP_MAX)
    return nan_if(z, elem, unordered,
                  kind == OP_MIN ? Z3_mk_ite(z, below, x, y) : Z3_mk_ite(z, below, y, x));
  Z3_ast zeros = Z3_mk_eq(z, magnitude(z, elem, Z3_mk_bvor(z, x, y)), z3_number(z, elem, 0));
  Z3_ast equal = either(z, zeros, Z3_mk_eq(z, x, y));
  return both(z, Z3_mk_not(z, unordered),
              kind == OP_EQ   ? equal
              : kind == OP_LE ? either(z, below, equal)
                              : both(z, below, Z3_mk_not(z, zeros)));
}

static Z3_ast encode_float(Z3_context z, OpKind kind, Elem elem, Z3_ast x, Z3_ast y) {
  static Z3_ast (*const rounding[])(Z3_context, Z3_ast, Z3_ast,
                                    Z3_ast) = {[OP_ADD] = Z3_mk_fpa_add,
                                               [OP_SUB] = Z3_mk_fpa_sub,
                                               [OP_MUL] = Z3_mk_fpa_mul,
                                               [OP_DIV] = Z3_mk_fpa_div};
  switch (kind) {
  case OP_ADD:
  case OP_SUB:
  case OP_MUL:
  case OP_DIV:
    return as_bits(z, elem,
                   rounding[kind](z, Z3_mk_fpa_rne(z), as_float(z, elem, x), as_float(z, elem, y)));
  case OP_SQRT:
    return as_bits(z, elem, Z3_mk_fpa_sqrt(z, Z3_mk_fpa_rne(z), as_float(z, elem, x)));
  case OP_NEG:
    return nan_if(z, elem, is_nan(z, elem, x), Z3_mk_bvxor(z, x, sign_mask(z, elem)));
  case OP_ABS:
    return magnitude(z, elem, x);
  default:
    return order_floats(z, kind, elem, x, y);
  }
}

static Z3_ast wide(Z3_context z, uint64_t number) {
  return z3_number(z, ELEM_I64, number);
}

// By shifting the significand, as SMT-LIB leaves its own conversion open outside the range.
static Z3_ast float_to_int(Z3_context z, Elem from, Elem to, bool is_unsigned, Z3_ast x) {
  uint64_t fraction = fraction_bits(from), bias = ((uint64_t)1 << (exponent_bits(from) - 1)) - 1;
  uint32_t digits = elem_bits(to) - !is_unsigned;
  Z3_ast bits = widened(z, from, true, magnitude(z, from, x));
  Z3_ast exponent = Z3_mk_bvlshr(z, bits, wide(z, fraction)), point = wide(z, bias + fraction);
  Z3_ast significand = Z3_mk_bvor(z, Z3_mk_bvand(z, bits, wide(z, ((uint64_t)1 << fraction) - 1)),
                                  wide(z, (uint64_t)1 << fraction));
  Z3_ast whole = Z3_mk_ite(z, Z3_mk_bvult(z, exponent, point),
                           Z3_mk_bvlshr(z, significand, Z3_mk_bvsub(z, point, exponent)),
                           Z3_mk_bvshl(z, significand, Z3_mk_bvsub(z, exponent, point)));
  Z3_ast too_large = Z3_mk_bvuge(z, exponent, wide(z, bias + digits));
  uint64_t greatest = UINT64_MAX >> (64 - digits);
  Z3_ast negative =
      is_unsigned ? wide(z, 0) : Z3_mk_ite(z, too_large, wide(z, ~greatest), Z3_mk_bvneg(z, whole));
  whole = Z3_mk_ite(z, is_negative(z, from, x), negative,
                    Z3_mk_ite(z, too_large, wide(z, greatest), whole));
  return Z3_mk_extract(z, elem_bits(to) - 1, 0,
                       Z3_mk_ite(z, is_nan(z, from, x), wide(z, 0), whole));
}

static Z3_ast encode_convert(Z3_context z, Elem from, Elem to, bool is_unsigned, Z3_ast x) {
  if (!elem_is_float(to))
    return elem_is_float(from)
               ? float_to_int(z, from, to, is_unsigned, x)
               : Z3_mk_extract(z, elem_bits(to) - 1, 0, widened(z, from, is_unsigned, x));
  Z3_ast nearest = Z3_mk_fpa_rne(z);
  Z3_sort sort = float_sort(z, to);
  if (elem_is_float(from))
    return as_bits(z, to, Z3_mk_fpa_to_fp_float(z, nearest, as_float(z, from, x), sort));
  x = widened(z, from, is_unsigned, x);
  return as_bits(
      z, to,
      (is_unsigned ? Z3_mk_fpa_to_fp_unsigned : Z3_mk_fpa_to_fp_signed)(z, nearest, x, sort));
}

Z3_ast z3_encode(Z3_context z, const Term *term, Elem from, const Z3_ast *operands) {
  Z3_ast x = operands[0], y = operands[1];
  if (term->kind == TERM_SAME)
    return Z3_mk_eq(z, x, y);
  if (term->kind == OP_SELECT)
    return Z3_mk_ite(z, x, y, operands[2]);
  if (term->kind == OP_CONVERT || term->kind == OP_UCONVERT)
    return encode_convert(z, from, term->elem, term->kind == OP_UCONVERT, x);
  if (from == ELEM_BOOL)
    return term->kind == OP_NOT ? Z3_mk_not(z, x) : both(z, x, y);
  return (elem_is_float(from) ? encode_float : encode_int)(z, term->kind, from, x, y);
}
