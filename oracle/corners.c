#include "oracle/corners.h"

#include "oracle/arithmetic.h"

#include <float.h>

static Hazards int_corners(OpKind kind, Elem elem, int64_t result, int64_t a, int64_t b) {
  uint32_t spare = spare_bits(elem);
  int64_t least = INT64_MIN >> spare, exact = 0;
  bool oversize = (uint64_t)b >= 64 - spare, wrapped = false;
  switch (kind) {
  case OP_ADD:
    wrapped = __builtin_add_overflow(a, b, &exact) || exact != result;
    break;
  case OP_SUB:
    wrapped = __builtin_sub_overflow(a, b, &exact) || exact != result;
    break;
  case OP_MUL:
    wrapped = __builtin_mul_overflow(a, b, &exact) || exact != result;
    break;
  case OP_NEG:
  case OP_ABS:
    wrapped = a == least;
    break;
  case OP_SHL:
    if (oversize)
      return HAZARD_OVERSIZE_SHIFT | (a ? HAZARD_INT_OVERFLOW : 0);
    wrapped = result >> b != a;
    break;
  case OP_SHR:
  case OP_USHR:
    return oversize ? HAZARD_OVERSIZE_SHIFT : 0;
  case OP_DIV:
  case OP_REM:
    return b == 0 ? HAZARD_DIV_BY_ZERO : a == least && b == -1 ? HAZARD_DIV_OVERFLOW : 0;
  case OP_UDIV:
  case OP_UREM:
    return b == 0 ? HAZARD_DIV_BY_ZERO : 0;
  default:
    break;
  }
  return wrapped ? HAZARD_INT_OVERFLOW : 0;
}

ORACLE_INLINE Hazards class_of(Elem elem, double number) {
  double magnitude = fabs(number);
  if (LIKELY(magnitude >= elem_least_normal(elem) && magnitude <= DBL_MAX))
    return 0;
  if (number == 0)
    return signbit(number) ? HAZARD_NEGATIVE_ZERO : 0;
  return isfinite(number) ? HAZARD_DENORMAL : HAZARD_NOT_FINITE;
}

// Taking the greater term from a rounded sum is exact, so it cannot give the other term back.
ORACLE_INLINE bool is_sum(double a, double b, double sum) {
  return sum - a == b && sum - b == a;
}

static bool is_product(Elem elem, double a, double b, double product) {
  if (elem != ELEM_F64 || a * b != product)
    return a * b == product;
  if (fabs(product) > 0x1p-900)
    return fma(a, b, -product) == 0;
  // Down here the error itself could underflow, so compare the significands.
  int a_exponent = 0, b_exponent = 0;
  a = frexp(a, &a_exponent);
  b = frexp(b, &b_exponent);
  return fma(a, b, -ldexp(product, -a_exponent - b_exponent)) == 0;
}

// The operands are finite.
ORACLE_INLINE bool is_exact(OpKind kind, Elem elem, double result, double a, double b) {
  switch (kind) {
  case OP_ADD:
    return is_sum(a, b, result);
  case OP_SUB:
    return is_sum(a, -b, result);
  case OP_MUL:
    return is_product(elem, a, b, result);
  case OP_DIV:
    return b == 0 || is_product(elem, result, b, a);
  case OP_SQRT:
    return a < 0 || is_product(elem, result, result, a);
  case OP_RSQRT: {
    double root = float_value(elem, float_cell(elem, sqrt(a)));
    return a <= 0 || (is_product(elem, root, root, a) && is_product(elem, result, root, 1));
  }
  case OP_POW:
    return a == 0 || isnan(result) || (isfinite(result) && result != 0 && powl(a, b) == result);
  default:
    return !kind_has(kind, TRAIT_LIBRARY);
  }
}

Hazards corners_of_row(OpKind kind, Elem elem, const uint64_t *out, const uint64_t *x,
                       const uint64_t *y, uint32_t count) {
  Hazards found = kind_has(kind, TRAIT_LIBRARY) ? HAZARD_LIBRARY_MATH : 0;
  if (!elem_is_float(elem)) {
    for (uint32_t i = 0; i < count; i++)
      found |= int_corners(kind, elem, (int64_t)out[i], (int64_t)x[i], (int64_t)y[i]);
    return found;
  }
  bool compares = op_table[kind].rule == RULE_COMPARE;
  for (uint32_t i = 0; i < count; i++) {
    double a = float_value(elem, x[i]), b = float_value(elem, y[i]);
    Hazards operands = class_of(elem, a) | class_of(elem, b);
    found |= operands;
    if (compares)
      continue;
    double result = float_value(elem, out[i]);
    found |= class_of(elem, result);
    if (!(operands & HAZARD_NOT_FINITE) && !is_exact(kind, elem, result, a, b))
      found |= HAZARD_ROUNDING;
  }
  return found;
}

Hazards corners_of_convert(Elem from, Elem to, bool is_unsigned, uint64_t x, uint64_t result) {
  if (!elem_is_float(from)) {
    uint64_t magnitude = is_unsigned ? zero_extend(x, spare_bits(from)) : (int64_t)x < 0 ? -x : x;
    bool rounded = elem_is_float(to) && magnitude &&
                   magnitude >> __builtin_ctzll(magnitude) >> elem_precision(to);
    return (rounded ? HAZARD_ROUNDING : 0) |
           (elem_is_float(to) ? class_of(to, float_value(to, result)) : 0);
  }
  double number = float_value(from, x);
  Hazards found = class_of(from, number);
  if (elem_is_float(to)) {
    double converted = float_value(to, result);
    found |= class_of(to, converted);
    return found | (converted != number && !isnan(number) ? HAZARD_ROUNDING : 0);
  }
  if (to == ELEM_BOOL)
    return found;
  return found | (float_fits(number, to, is_unsigned) ? 0 : HAZARD_SATURATED_CONVERT);
}

// Those of its two steps, since a compiler may take them apart.
Hazards corners_of_fma(Elem elem, uint64_t x, uint64_t y, uint64_t z) {
  uint64_t product = 0, sum = 0;
  oracle_row_function(OP_MUL, elem)(elem, &product, &x, &y, 1);
  oracle_row_function(OP_ADD, elem)(elem, &sum, &product, &z, 1);
  return corners_of_row(OP_MUL, elem, &product, &x, &y, 1) |
         corners_of_row(OP_ADD, elem, &sum, &product, &z, 1);
}

Hazards corners_of_matmul(Elem elem, const uint64_t *a, const uint64_t *b, uint32_t rows,
                          uint32_t inner, uint32_t columns) {
  RowFunction *mul = oracle_row_function(OP_MUL, elem), *add = oracle_row_function(OP_ADD, elem);
  bool is_float = elem_is_float(elem);
  Hazards found = 0;
  for (uint32_t row = 0; row < rows; row++, a += inner)
    for (uint32_t column = 0; column < columns; column++) {
      // A product of -0 shows only if all are: then it matters that the sum starts at +0.
      Hazards in_any = 0, in_all = inner ? HAZARDS_ALL : 0;
      uint64_t sum = 0;
      for (uint32_t k = 0; k < inner; k++) {
        const uint64_t *factor = &b[(size_t)k * columns + column];
        uint64_t product = 0, before = sum;
        mul(elem, &product, &a[k], factor, 1);
        add(elem, &sum, &before, &product, 1);
        in_any |= corners_of_row(OP_MUL, elem, &product, &a[k], factor, 1) |
                  corners_of_row(OP_ADD, elem, &sum, &before, &product, 1);
        in_all &= is_float ? class_of(elem, float_value(elem, product)) : 0;
      }
      found |= (in_any & ~HAZARD_NEGATIVE_ZERO) | (in_all & HAZARD_NEGATIVE_ZERO);
    }
  return found;
}
