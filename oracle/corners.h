// The hazards of arithmetic, found from the operands and results of an op that has been computed.
#ifndef ORACLE_CORNERS_H
#define ORACLE_CORNERS_H

#include "src/ir/hazard.h"
#include "src/ir/ops.h"

enum {
  INT_CORNERS =
      HAZARD_DIV_BY_ZERO | HAZARD_DIV_OVERFLOW | HAZARD_INT_OVERFLOW | HAZARD_OVERSIZE_SHIFT,
  FLOAT_CORNERS = HAZARD_ROUNDING | HAZARD_DENORMAL | HAZARD_NOT_FINITE | HAZARD_NEGATIVE_ZERO |
                  HAZARD_LIBRARY_MATH | HAZARD_SATURATED_CONVERT,
};

// Those that arithmetic of this kind can touch. A product of matrices counts as OP_MUL.
static inline Hazards corners_of_op(OpKind kind, Elem elem) {
  if (elem_is_float(elem))
    return FLOAT_CORNERS & ~HAZARD_SATURATED_CONVERT &
           ~(kind_has(kind, TRAIT_LIBRARY) ? 0 : HAZARD_LIBRARY_MATH);
  return kind == OP_ADD || kind == OP_SUB || kind == OP_MUL ? HAZARD_INT_OVERFLOW
         : op_table[kind].rule == RULE_COMPARE              ? 0
                                                            : INT_CORNERS;
}

// For a unary op, `y` is `x`.
Hazards corners_of_row(OpKind kind, Elem elem, const uint64_t *out, const uint64_t *x,
                       const uint64_t *y, uint32_t count);
Hazards corners_of_convert(Elem from, Elem to, bool is_unsigned, uint64_t x, uint64_t result);
Hazards corners_of_fma(Elem elem, uint64_t x, uint64_t y, uint64_t z);
Hazards corners_of_matmul(Elem elem, const uint64_t *a, const uint64_t *b, uint32_t rows,
                          uint32_t inner, uint32_t columns);

#endif
