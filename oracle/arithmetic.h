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
extern RowFunction *const oracle_row_functions[OP_KIND_COUNT][ELEM_END];
static inline RowFunction *oracle_row_function(OpKind kind, Elem elem) {
  return oracle_row_functions[kind][elem];
}
uint64_t oracle_convert(Elem from, Elem to, bool is_unsigned, uint64_t cell);
// Row-major `rows` x `inner` times `inner` x `columns`.
void oracle_matmul(Elem elem, uint64_t *out, const uint64_t *a, const uint64_t *b, uint32_t rows,
                   uint32_t inner, uint32_t columns);

// The bits of a cell above an integer type's own.
ORACLE_INLINE uint32_t spare_bits(Elem elem) {
  return (56ULL << 8 * ELEM_I8 | 32ULL << 8 * ELEM_I32) >> 8 * elem & 0xff;
}
ORACLE_INLINE uint64_t sign_extend(uint64_t bits, uint32_t spare) {
  return (uint64_t)((int64_t)(bits << spare) >> spare);
}
ORACLE_INLINE uint64_t zero_extend(uint64_t bits, uint32_t spare) {
  return bits << spare >> spare;
}

// The digits of a float type's significand.
ORACLE_INLINE uint32_t float_precision(Elem elem) {
  return elem == ELEM_BF16 ? 8 : elem == ELEM_F32 ? 24 : 53;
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
  if (elem == ELEM_F64)
    return (DoubleBits){.bits = cell}.number;
  return (SingleBits){.bits = (uint32_t)(elem == ELEM_BF16 ? cell << 16 : cell)}.number;
}

// Rounds once, to the nearest value of the type.
ORACLE_INLINE uint64_t float_cell(Elem elem, double number) {
  if (elem == ELEM_F64)
    return (DoubleBits){number}.bits;
  SingleBits single = {(float)number};
  if (elem == ELEM_F32)
    return single.bits;
  if (UNLIKELY(single.number != number)) {
    if (isnan(number))
      return 0x7fc0;
    // Rounding to odd first keeps the second rounding from seeing a false tie.
    single.bits = (single.bits - (fabs((double)single.number) > fabs(number))) | 1;
  }
  return (single.bits + 0x7fff + (single.bits >> 16 & 1)) >> 16;
}

#endif
