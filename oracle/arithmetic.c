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
  X(ADD, ROUND(a + b)) \
  X(SUB, ROUND(a - b)) \
  X(MUL, ROUND(a * b)) \
  X(DIV, ROUND(a / b)) \
  X(REM, ROUND(fmod(a, b))) \
  X(MIN, a == b ? x[i] | y[i] : a < b || isnan(a) ? x[i] : y[i]) /* equal: the sign bit decides */ \
  X(MAX, a == b ? x[i] & y[i] : a > b || isnan(a) ? x[i] : y[i]) \
  X(POW, ROUND(pow(quiet(a), quiet(b)))) \
  X(NEG, ROUND(-a)) \
  X(ABS, ROUND(fabs(a))) \
  X(SQRT, ROUND(sqrt(a))) \
  X(RSQRT, ROUND(1 / float_value(elem, ROUND(sqrt(a))))) \
  X(EQ, a == b) \
  X(NE, a != b) \
  X(LT, a < b) \
  X(LE, a <= b) \
  X(GT, a > b) \
  X(GE, a >= b)
// clang-format on

#define WRAP(bits) sign_extend(bits, spare)
#define OWN(bits) zero_extend(bits, spare)
#define ROUND(number) float_cell(elem, number)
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

#define FLOAT_ROW(type, id, meaning)                                                               \
  static void type##_##id(Elem elem, uint64_t *out, const uint64_t *x, const uint64_t *y,          \
                          uint32_t count) {                                                        \
    elem = ELEM_##type;                                                                            \
    for (uint32_t i = 0; i < count; i++) {                                                         \
      UNUSED double a = float_value(elem, x[i]), b = float_value(elem, y[i]);                      \
      out[i] = meaning;                                                                            \
    }                                                                                              \
  }
#define FLOAT_ROWS(id, meaning)                                                                    \
  FLOAT_ROW(BF16, id, meaning) FLOAT_ROW(F32, id, meaning) FLOAT_ROW(F64, id, meaning)
FLOAT_MEANINGS(FLOAT_ROWS)

#define INT_ENTRIES(id, meaning)                                                                   \
  [OP_##id][ELEM_BOOL] = int_##id, [OP_##id][ELEM_I8] = int_##id, [OP_##id][ELEM_I32] = int_##id,  \
  [OP_##id][ELEM_I64] = int_##id,
#define FLOAT_ENTRIES(id, meaning)                                                                 \
  [OP_##id][ELEM_BF16] = BF16_##id, [OP_##id][ELEM_F32] = F32_##id, [OP_##id][ELEM_F64] = F64_##id,
RowFunction *const oracle_row_functions[OP_KIND_COUNT][ELEM_END] = {
    INT_MEANINGS(INT_ENTRIES) FLOAT_MEANINGS(FLOAT_ENTRIES)};

static uint64_t float_to_int(Elem to, bool is_unsigned, double number) {
  uint32_t spare = spare_bits(to);
  uint64_t greatest = UINT64_MAX >> (spare + !is_unsigned);
  double beyond = 2 * (double)((greatest >> 1) + 1);
  if (isnan(number))
    return 0;
  if (number >= beyond)
    return WRAP(greatest);
  if (is_unsigned)
    return number <= 0 ? 0 : WRAP((uint64_t)number);
  return number <= -beyond ? ~greatest : (uint64_t)(int64_t)number;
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
    uint64_t product = ROUND(float_value(elem, a[k]) * float_value(elem, b[k * b_stride]));
    sum = ROUND(float_value(elem, sum) + float_value(elem, product));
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
