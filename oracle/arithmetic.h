// What the element-wise ops compute, on rows of cells.
#ifndef ORACLE_ARITHMETIC_H
#define ORACLE_ARITHMETIC_H

#include "src/ir/ops.h"

#include <math.h>

#define ORACLE_INLINE static inline __attribute__((always_inline))

// A unary, binary or comparing op on operands of type `elem`. A unary one ignores `y`. `out` may be
// one of the operands.
typedef void RowFunction(Elem elem, uint64_t *out, const uint64_t *x, const uint64_t *y,
                         uint32_t count);

// NULL where the op is no such one.
RowFunction *oracle_row_function(OpKind kind, Elem elem);
// A unary or binary op on two f64.
double oracle_on_doubles(OpKind kind, double x, double y);
uint64_t oracle_fma(Elem elem, uint64_t x, uint64_t y, uint64_t z);
// The cell of this type that has the low bits of `bits`.
uint64_t oracle_bitcast(Elem to, uint64_t bits);
// What a fold of no elements gives.
uint64_t oracle_neutral(OpKind combine, Elem elem);
uint64_t oracle_convert(Elem from, Elem to, bool is_unsigned, uint64_t cell);
// Row-major `rows` x `inner` times `inner` x `columns`.
void oracle_matmul(Elem elem, uint64_t *out, const uint64_t *a, const uint64_t *b, uint32_t rows,
                   uint32_t inner, uint32_t columns);

// The bits of a cell above an integer type's own.
ORACLE_INLINE uint32_t spare_bits(Elem elem) {
  return elem == ELEM_BOOL ? 0 : 64 - elem_bits(elem);
}
ORACLE_INLINE uint64_t sign_extend(uint64_t bits, uint32_t spare) {
  return (uint64_t)((int64_t)(bits << spare) >> spare);
}
ORACLE_INLINE uint64_t zero_extend(uint64_t bits, uint32_t spare) {
  return bits << spare >> spare;
}

typedef union DoubleBits {
  double number;
  uint64_t bits;
} DoubleBits;

typedef union SingleBits {
  float number;
  uint32_t bits;
} SingleBits;

ORACLE_INLINE double float_value(Elem elem, uint64_t cell) {
  return elem == ELEM_F64    ? (DoubleBits){.bits = cell}.number
         : elem == ELEM_F32  ? (SingleBits){.bits = (uint32_t)cell}.number
         : elem == ELEM_BF16 ? (SingleBits){.bits = (uint32_t)cell << 16}.number
                             : cell_to_double(elem, cell);
}

// Rounds once, to the nearest value of the type.
ORACLE_INLINE uint64_t float_cell(Elem elem, double number) {
  return elem == ELEM_F64   ? (DoubleBits){number}.bits
         : elem == ELEM_F32 ? (SingleBits){(float)number}.bits
                            : cell_from_double(elem, number);
}

// The exponent is that of a normal double.
static inline double power_of_two(int32_t exponent) {
  return (DoubleBits){.bits = (uint64_t)(1023 + exponent) << 52}.number;
}

// Whether the number, cut to a whole one, lies in the range of an integer type.
static inline bool float_fits(double number, Elem to, bool is_unsigned) {
  double half = power_of_two((int32_t)elem_bits(to) - 1), whole = trunc(number);
  return is_unsigned ? whole >= 0 && whole < 2 * half : whole >= -half && whole < half;
}

static inline bool kind_divides(OpKind kind) {
  return kind == OP_DIV || kind == OP_REM || kind == OP_UDIV || kind == OP_UREM;
}

#endif
