// Narrow floats are computed as doubles and then rounded. For + - * / and sqrt that is the same as
// rounding once, since a double has more than twice their digits.
#include "oracle/arithmetic.h"

// In these, `a` and `b` are the cells as unsigned numbers, and `sa` and `sb` as signed ones. Sign
// extension keeps the unsigned order, so only division and shifts need the type's own bits.
// clang-format off
#define INT_MEANINGS(X) \
  X(ADD, WRAP(a + b)) \
  X(SUB, WRAP(a - b)) \
  X(MUL, WRAP(a * b)) \
  X(DIV, sb == 0 ? UINT64_MAX : sb == -1 ? WRAP(-a) : (uint64_t)(sa / sb)) \
  X(REM, sb == 0 ? a : sb == -1 ? 0 : (uint64_t)(sa % sb)) \
  X(MIN, sa < sb ? a : b) \
  X(MAX, sa > sb ? a : b) \
  X(UDIV, b == 0 ? UINT64_MAX : WRAP(OWN(a) / OWN(b))) \
  X(UREM, b == 0 ? a : WRAP(OWN(a) % OWN(b))) \
  X(UMIN, a < b ? a : b) \
  X(UMAX, a > b ? a : b) \
  X(AND, a & b) \
  X(OR, a | b) \
  X(XOR, a ^ b) \
  X(SHL, b >= 64 - spare ? 0 : WRAP(a << b)) \
  X(SHR, (uint64_t)(sa >> min_u64(b, 63))) \
  X(USHR, b >= 64 - spare ? 0 : WRAP(OWN(a) >> b)) \
  X(NEG, WRAP(-a)) \
  X(ABS, sa < 0 ? WRAP(-a) : a) \
  X(NOT, elem == ELEM_BOOL ? a ^ 1 : ~a) \
  X(POPCOUNT, WRAP((uint64_t)__builtin_popcountll(OWN(a)))) \
  X(CLZ, WRAP(a ? (uint64_t)__builtin_clzll(OWN(a)) - spare : 64 - spare)) \
  X(CTZ, WRAP(a ? (uint64_t)__builtin_ctzll(a) : 64 - spare)) \
  X(FREEZE, a) \
  X(EQ, a == b) \
  X(NE, a != b) \
  X(LT, sa < sb) \
  X(LE, sa <= sb) \
  X(GT, sa > sb) \
  X(GE, sa >= sb) \
  X(ULT, a < b) \
  X(ULE, a <= b) \
  X(UGT, a > b) \
  X(UGE, a >= b)

#define FLOAT_MEANINGS(X) \
  X(ADD, ROUNDED(a + b)) \
  X(SUB, ROUNDED(a - b)) \
  X(MUL, ROUNDED(a * b)) \
  X(DIV, ROUNDED(a / b)) \
  X(REM, ROUNDED(fmod(a, b))) \
  X(MIN, a == b ? x[i] | y[i] : a < b || isnan(a) ? x[i] : y[i]) /* equal: the sign bit decides */ \
  X(MAX, a == b ? x[i] & y[i] : a > b || isnan(a) ? x[i] : y[i]) \
  X(POW, ROUNDED(pow(quiet(a), quiet(b)))) \
  X(NEG, ROUNDED(-a)) \
  X(ABS, ROUNDED(fabs(a))) \
  X(SQRT, ROUNDED(sqrt(a))) \
  X(RSQRT, ROUNDED(1 / float_value(elem, ROUNDED(sqrt(a))))) \
  X(EQ, a == b) \
  X(NE, a != b) \
  X(LT, a < b) \
  X(LE, a <= b) \
  X(GT, a > b) \
  X(GE, a >= b)

// Their time goes to the C library, so one function serves all float types.
#define LIBRARY_MEANINGS(X) \
  X(EXP, ROUNDED(exp(a))) X(EXP2, ROUNDED(exp2(a))) X(EXPM1, ROUNDED(expm1(a))) X(CBRT, ROUNDED(cbrt(a))) \
  X(LOG, ROUNDED(log(a))) X(LOG2, ROUNDED(log2(a))) X(LOG10, ROUNDED(log10(a))) X(LOG1P, ROUNDED(log1p(a))) \
  X(SIN, ROUNDED(sin(a))) X(COS, ROUNDED(cos(a))) X(TAN, ROUNDED(tan(a))) \
  X(ASIN, ROUNDED(asin(a))) X(ACOS, ROUNDED(acos(a))) X(ATAN, ROUNDED(atan(a))) \
  X(SINH, ROUNDED(sinh(a))) X(COSH, ROUNDED(cosh(a))) X(TANH, ROUNDED(tanh(a))) \
  X(ASINH, ROUNDED(asinh(a))) X(ACOSH, ROUNDED(acosh(a))) X(ATANH, ROUNDED(atanh(a))) \
  X(ERF, ROUNDED(erf(a))) X(ERFC, ROUNDED(erfc(a))) \
  X(FLOOR, ROUNDED(floor(a))) X(CEIL, ROUNDED(ceil(a))) X(TRUNC, ROUNDED(trunc(a))) X(ROUND, ROUNDED(round(a))) \
  X(ROUND_EVEN, ROUNDED(nearbyint(a))) \
  X(ATAN2, ROUNDED(atan2(a, b))) \
  X(COPYSIGN, ROUNDED(copysign(a, b))) \
  X(MINNUM, a < b || isnan(b) ? x[i] : y[i]) \
  X(MAXNUM, a > b || isnan(b) ? x[i] : y[i]) \
  X(FREEZE, x[i])
// clang-format on

#define WRAP(bits) sign_extend(bits, spare)
#define OWN(bits) zero_extend(bits, spare)
#define ROUNDED(number) float_cell(elem, number)
#define UNUSED __attribute__((unused))

// pow(1, NaN) is 1 only for a quiet NaN, and no op may tell one NaN from another.
static double quiet(double number) {
  return isnan(number) ? NAN : number;
}

#define INT_ROW(id, meaning)                                                                       \
  static void int_##id(Elem elem, uint64_t *out, const uint64_t *x, const uint64_t *y,             \
                       uint32_t count) {                                                           \
    UNUSED uint32_t spare = spare_bits(elem);                                                      \
    for (uint32_t i = 0; i < count; i++) {                                                         \
      UNUSED uint64_t a = x[i], b = y[i];                                                          \
      UNUSED int64_t sa = (int64_t)a, sb = (int64_t)b;                                             \
      out[i] = meaning;                                                                            \
    }                                                                                              \
  }
INT_MEANINGS(INT_ROW)

#define FLOAT_ROW(name, type, meaning)                                                             \
  static void name(Elem elem, uint64_t *out, const uint64_t *x, const uint64_t *y,                 \
                   uint32_t count) {                                                               \
    elem = (type) ? (type) : elem;                                                                 \
    for (uint32_t i = 0; i < count; i++) {                                                         \
      UNUSED double a = float_value(elem, x[i]), b = float_value(elem, y[i]);                      \
      out[i] = meaning;                                                                            \
    }                                                                                              \
  }
#define ANY_FLOAT_ROW(id, meaning) FLOAT_ROW(float_##id, ELEM_NONE, meaning)
#define FLOAT_ROWS(id, meaning)                                                                    \
  ANY_FLOAT_ROW(id, meaning)                                                                       \
  FLOAT_ROW(f32_##id, ELEM_F32, meaning) FLOAT_ROW(f64_##id, ELEM_F64, meaning)
FLOAT_MEANINGS(FLOAT_ROWS)
LIBRARY_MEANINGS(ANY_FLOAT_ROW)

// The functions for f32 and f64 are those for any float, compiled for one type.
static const struct {
  RowFunction *of_int, *of_float, *of_f32, *of_f64;
} row_functions[OP_KIND_COUNT] = {
#define INT_ENTRY(id, meaning) [OP_##id].of_int = int_##id,
#define ANY_FLOAT_ENTRY(id, meaning) [OP_##id].of_float = float_##id,
#define FLOAT_ENTRIES(id, meaning)                                                                 \
  ANY_FLOAT_ENTRY(id, meaning)[OP_##id].of_f32 = f32_##id, [OP_##id].of_f64 = f64_##id,
    INT_MEANINGS(INT_ENTRY) FLOAT_MEANINGS(FLOAT_ENTRIES) LIBRARY_MEANINGS(ANY_FLOAT_ENTRY)};

RowFunction *oracle_row_function(OpKind kind, Elem elem) {
  RowFunction *compiled = elem == ELEM_F32   ? row_functions[kind].of_f32
                          : elem == ELEM_F64 ? row_functions[kind].of_f64
                                             : NULL;
  return compiled              ? compiled
         : elem_is_float(elem) ? row_functions[kind].of_float
                               : row_functions[kind].of_int;
}

double oracle_on_doubles(OpKind kind, double x, double y) {
  DoubleBits a = {x}, b = {y}, result = {0};
  oracle_row_function(kind, ELEM_F64)(ELEM_F64, &result.bits, &a.bits, &b.bits, 1);
  return result.number;
}

uint64_t oracle_fma(Elem elem, uint64_t x, uint64_t y, uint64_t z) {
  double a = float_value(elem, x), b = float_value(elem, y), c = float_value(elem, z);
  if (elem == ELEM_F64)
    return ROUNDED(fma(a, b, c));
  // The product of narrower floats is exact. Rounding the sum to odd keeps the second rounding from
  // seeing a false tie.
  double product = a * b, sum = product + c, part = sum - product;
  double error = (product - (sum - part)) + (c - part);
  if (isfinite(sum) && error != 0 && !((DoubleBits){sum}.bits & 1))
    sum = nextafter(sum, error > 0 ? INFINITY : -INFINITY);
  return ROUNDED(sum);
}

uint64_t oracle_bitcast(Elem to, uint64_t bits) {
  uint32_t spare = 64 - elem_bits(to);
  return elem_is_int(to) ? WRAP(bits) : OWN(bits);
}

uint64_t oracle_neutral(OpKind combine, Elem elem) {
  bool is_least = combine == OP_MIN || combine == OP_MINNUM;
  if (combine == OP_MUL)
    return oracle_convert(ELEM_BOOL, elem, false, 1);
  if (combine == OP_AND || combine == OP_UMIN)
    return oracle_bitcast(elem, UINT64_MAX);
  if (!is_least && combine != OP_MAX && combine != OP_MAXNUM)
    return 0;
  double end =
      elem_is_float(elem) && !elem_table[elem].has_infinity ? elem_greatest(elem) : INFINITY;
  return oracle_convert(ELEM_F64, elem, false, float_cell(ELEM_F64, is_least ? end : -end));
}

static uint64_t float_to_int(Elem to, bool is_unsigned, double number) {
  uint32_t spare = spare_bits(to);
  uint64_t greatest = UINT64_MAX >> spare >> !is_unsigned;
  if (isnan(number))
    return 0;
  if (!float_fits(number, to, is_unsigned))
    return number > 0 ? WRAP(greatest) : is_unsigned ? 0 : ~greatest;
  return number > 0 ? WRAP((uint64_t)number) : (uint64_t)(int64_t)number;
}

static uint64_t int_to_float(Elem to, uint64_t magnitude, bool negative) {
  // A sticky bit stands for the digits that a double would round away.
  if (to != ELEM_F64 && magnitude >> 53)
    magnitude = (magnitude & ~(uint64_t)0x7ff) | (magnitude & 0x7ff ? 0x800 : 0);
  return float_cell(to, negative ? -(double)magnitude : (double)magnitude);
}

uint64_t oracle_convert(Elem from, Elem to, bool is_unsigned, uint64_t cell) {
  if (elem_is_float(from)) {
    double number = float_value(from, cell);
    if (to == ELEM_BOOL)
      return number != 0;
    return elem_is_float(to) ? float_cell(to, number) : float_to_int(to, is_unsigned, number);
  }
  if (is_unsigned)
    cell = zero_extend(cell, spare_bits(from));
  if (!elem_is_float(to))
    return to == ELEM_BOOL ? cell != 0 : sign_extend(cell, spare_bits(to));
  bool negative = !is_unsigned && (int64_t)cell < 0;
  return int_to_float(to, negative ? -cell : cell, negative);
}

ORACLE_INLINE uint64_t dot(Elem elem, const uint64_t *a, const uint64_t *b, uint32_t count,
                           size_t b_stride) {
  uint64_t sum = 0;
  if (!elem_is_float(elem)) {
    for (uint32_t k = 0; k < count; k++)
      sum += a[k] * b[k * b_stride];
    return sign_extend(sum, spare_bits(elem));
  }
  for (uint32_t k = 0; k < count; k++) {
    uint64_t product = ROUNDED(float_value(elem, a[k]) * float_value(elem, b[k * b_stride]));
    sum = ROUNDED(float_value(elem, sum) + float_value(elem, product));
  }
  return sum;
}

void oracle_matmul(Elem elem, uint64_t *out, const uint64_t *a, const uint64_t *b, uint32_t rows,
                   uint32_t inner, uint32_t columns) {
  for (uint32_t row = 0; row < rows; row++, a += inner)
    for (uint32_t column = 0; column < columns; column++)
      *out++ = elem == ELEM_F32   ? dot(ELEM_F32, a, b + column, inner, columns)
               : elem == ELEM_F64 ? dot(ELEM_F64, a, b + column, inner, columns)
                                  : dot(elem, a, b + column, inner, columns);
}
