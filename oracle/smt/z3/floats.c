// The ops on floats, which are bit-vectors with one NaN.
#include "oracle/smt/z3/encode.h"

#include <math.h>

static Z3_ast both(Z3_context z, Z3_ast x, Z3_ast y) {
  return Z3_mk_and(z, 2, (Z3_ast[]){x, y});
}

static Z3_ast either(Z3_context z, Z3_ast x, Z3_ast y) {
  return Z3_mk_or(z, 2, (Z3_ast[]){x, y});
}

static uint32_t exponent_bits(Elem elem) {
  return elem_bits(elem) - elem_precision(elem);
}

static uint32_t fraction_bits(Elem elem) {
  return elem_precision(elem) - 1;
}

static uint64_t greatest_finite(Elem elem) {
  return cell_from_double(elem, elem_greatest(elem));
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
  uint64_t greatest = greatest_finite(elem) + elem_table[elem].has_infinity;
  return Z3_mk_bvugt(z, magnitude(z, elem, x), z3_number(z, elem, greatest));
}

static Z3_ast is_negative(Z3_context z, Elem elem, Z3_ast x) {
  return Z3_mk_bvslt(z, x, z3_number(z, elem, 0));
}

static Z3_ast nan_if(Z3_context z, Elem elem, Z3_ast condition, Z3_ast otherwise) {
  return Z3_mk_ite(z, condition, z3_number(z, elem, cell_from_double(elem, NAN)), otherwise);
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

// Whether a number that is not whole rounds away from zero. `rest` is the part of its bits that
// goes, and `half` what that is for a tie.
static Z3_ast rounds_away(Z3_context z, OpKind kind, Z3_ast is_below_zero, Z3_ast rest, Z3_ast half,
                          Z3_ast is_odd) {
  switch (kind) {
  case OP_FLOOR:
    return is_below_zero;
  case OP_CEIL:
    return Z3_mk_not(z, is_below_zero);
  case OP_ROUND:
    return Z3_mk_bvuge(z, rest, half);
  case OP_ROUND_EVEN:
    return Z3_mk_ite(z, is_odd, Z3_mk_bvuge(z, rest, half), Z3_mk_bvugt(z, rest, half));
  default:
    return Z3_mk_false(z);
  }
}

// On the bits, since Z3's own rounding fails for bf16. `unit` is what adds 1 to the magnitude.
static Z3_ast to_whole(Z3_context z, OpKind kind, Elem elem, Z3_ast x) {
  Z3_ast size = magnitude(z, elem, x), zero = z3_number(z, elem, 0), bit = z3_number(z, elem, 1);
  Z3_ast one = z3_number(z, elem, cell_from_small(elem, 1)), is_small = Z3_mk_bvult(z, size, one);
  Z3_ast digits = z3_number(z, elem, fraction_bits(elem));
  Z3_ast exponent = Z3_mk_bvlshr(z, Z3_mk_bvsub(z, size, one), digits);
  Z3_ast unit = Z3_mk_bvlshr(z, Z3_mk_bvshl(z, bit, digits), exponent);
  Z3_ast rest = Z3_mk_ite(z, is_small, size, Z3_mk_bvand(z, size, Z3_mk_bvsub(z, unit, bit)));
  Z3_ast half = Z3_mk_ite(z, is_small, z3_number(z, elem, cell_from_double(elem, 0.5)),
                          Z3_mk_bvlshr(z, unit, bit));
  Z3_ast cut = Z3_mk_bvsub(z, x, rest);
  Z3_ast is_odd = Z3_mk_not(z, either(z, is_small, Z3_mk_eq(z, Z3_mk_bvand(z, cut, unit), zero)));
  Z3_ast away = rounds_away(z, kind, is_negative(z, elem, x), rest, half, is_odd);
  Z3_ast is_whole = either(z, Z3_mk_eq(z, rest, zero),
                           both(z, Z3_mk_not(z, is_small), Z3_mk_bvuge(z, exponent, digits)));
  Z3_ast beyond = Z3_mk_bvadd(z, cut, Z3_mk_ite(z, is_small, one, unit));
  return Z3_mk_ite(z, is_whole, x, Z3_mk_ite(z, away, beyond, cut));
}

static Z3_ast arithmetic(Z3_context z, OpKind kind, Elem elem, const Z3_ast *operands) {
  static Z3_ast (*const rounding[])(Z3_context, Z3_ast, Z3_ast,
                                    Z3_ast) = {[OP_ADD] = Z3_mk_fpa_add,
                                               [OP_SUB] = Z3_mk_fpa_sub,
                                               [OP_MUL] = Z3_mk_fpa_mul,
                                               [OP_DIV] = Z3_mk_fpa_div};
  Z3_ast x = operands[0], y = operands[1];
  switch (kind) {
  case OP_ADD:
  case OP_SUB:
  case OP_MUL:
  case OP_DIV:
    return as_bits(z, elem,
                   rounding[kind](z, Z3_mk_fpa_rne(z), as_float(z, elem, x), as_float(z, elem, y)));
  case OP_FMA:
    return as_bits(z, elem,
                   Z3_mk_fpa_fma(z, Z3_mk_fpa_rne(z), as_float(z, elem, x), as_float(z, elem, y),
                                 as_float(z, elem, operands[2])));
  case OP_FLOOR:
  case OP_CEIL:
  case OP_TRUNC:
  case OP_ROUND:
  case OP_ROUND_EVEN:
    return to_whole(z, kind, elem, x);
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
  Z3_ast bits = z3_widened(z, from, true, magnitude(z, from, x));
  Z3_ast exponent = Z3_mk_bvlshr(z, bits, wide(z, fraction)), point = wide(z, bias + fraction);
  Z3_ast significand = Z3_mk_bvor(z, Z3_mk_bvand(z, bits, wide(z, ((uint64_t)1 << fraction) - 1)),
                                  wide(z, (uint64_t)1 << fraction));
  Z3_ast whole = Z3_mk_ite(z, Z3_mk_bvult(z, exponent, point),
                           Z3_mk_bvlshr(z, significand, Z3_mk_bvsub(z, point, exponent)),
                           Z3_mk_bvshl(z, significand, Z3_mk_bvsub(z, exponent, point)));
  // The exponent of an infinity is 2 * bias + 1.
  Z3_ast too_large = Z3_mk_bvuge(z, exponent, wide(z, bias + min_u64(digits, bias + 1)));
  uint64_t greatest = int_greatest(to) << is_unsigned | is_unsigned;
  Z3_ast negative =
      is_unsigned ? wide(z, 0) : Z3_mk_ite(z, too_large, wide(z, ~greatest), Z3_mk_bvneg(z, whole));
  whole = Z3_mk_ite(z, is_negative(z, from, x), negative,
                    Z3_mk_ite(z, too_large, wide(z, greatest), whole));
  return Z3_mk_extract(z, elem_bits(to) - 1, 0,
                       Z3_mk_ite(z, is_nan(z, from, x), wide(z, 0), whole));
}

static Z3_ast converted(Z3_context z, Elem from, Elem to, bool is_unsigned, Z3_ast x) {
  if (from == to)
    return x;
  if (!elem_is_float(to))
    return float_to_int(z, from, to, is_unsigned, x);
  Z3_ast nearest = Z3_mk_fpa_rne(z);
  Z3_sort sort = float_sort(z, to);
  if (elem_is_float(from))
    return as_bits(z, to, Z3_mk_fpa_to_fp_float(z, nearest, as_float(z, from, x), sort));
  x = z3_widened(z, from, is_unsigned, x);
  return as_bits(
      z, to,
      (is_unsigned ? Z3_mk_fpa_to_fp_unsigned : Z3_mk_fpa_to_fp_signed)(z, nearest, x, sort));
}

// Z3 has no floats without infinities, nor any with more bits of exponent than of significand. So
// those of 8 bits are computed in a wider type, which has over twice their digits, so that rounding
// twice does no harm. They have few enough values to list.
static bool is_listed(Elem elem) {
  return elem_is_float(elem) && elem_bits(elem) == 8;
}

static Z3_ast with_sign_of(Z3_context z, Elem elem, Z3_ast size, Elem from, Z3_ast x) {
  Z3_ast negative = Z3_mk_bvor(z, size, sign_mask(z, elem));
  return z3_canonical(z, elem, Z3_mk_ite(z, is_negative(z, from, x), negative, size));
}

static Z3_ast from_listed(Z3_context z, Elem from, Elem to, Z3_ast x) {
  Z3_ast size = z3_number(z, to, 0);
  for (uint64_t bits = 1; bits <= INT8_MAX; bits++)
    size = Z3_mk_ite(z, Z3_mk_eq(z, magnitude(z, from, x), z3_number(z, from, bits)),
                     z3_number(z, to, cell_from_double(to, cell_to_double(from, bits))), size);
  return with_sign_of(z, to, size, from, x);
}

// The bits after those of the greatest number are an infinity, or else the NaN.
static Z3_ast to_listed(Z3_context z, Elem from, Elem to, Z3_ast x) {
  Z3_ast size = z3_number(z, to, 0);
  uint64_t greatest = greatest_finite(to);
  for (uint64_t below = 0; below <= greatest; below++) {
    uint64_t step = min_u64(below, greatest - 1);
    double gap = cell_to_double(to, step + 1) - cell_to_double(to, step);
    Z3_ast tie = z3_number(z, from, cell_from_double(from, cell_to_double(to, below) + gap / 2));
    Z3_ast rounds_up = (below % 2 ? Z3_mk_bvuge : Z3_mk_bvugt)(z, magnitude(z, from, x), tie);
    size = Z3_mk_ite(z, rounds_up, z3_number(z, to, below + 1), size);
  }
  return nan_if(z, to, is_nan(z, from, x), with_sign_of(z, to, size, from, x));
}

Z3_ast z3_encode_float(Z3_context z, OpKind kind, Elem from, Elem to, const Z3_ast *operands) {
  Elem wider = kind == OP_FMA || from == ELEM_F64 ? ELEM_F64 : ELEM_F32;
  Elem work = is_listed(from) ? wider : from;
  Z3_ast in[3] = {0};
  for (uint32_t i = 0; i < 3 && operands[i]; i++)
    in[i] = is_listed(from) ? from_listed(z, from, work, operands[i]) : operands[i];
  Z3_ast result = op_table[kind].rule == RULE_CONVERT
                      ? converted(z, work, is_listed(to) ? wider : to, kind == OP_UCONVERT, in[0])
                      : arithmetic(z, kind, work, in);
  return is_listed(to) ? to_listed(z, wider, to, result) : result;
}
