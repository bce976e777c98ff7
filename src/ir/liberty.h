// The ways in which a compiler may compute floats otherwise than op by op. Under any of them the
// oracle carries a bound with each float; see oracle/bound.h.
#ifndef IR_LIBERTY_H
#define IR_LIBERTY_H

#include "src/support/base.h"

typedef uint32_t Liberties;
enum {
  LIBERTY_REORDER = 1 << 0,     // regroups sums and products
  LIBERTY_CONTRACT = 1 << 1,    // rounds a product and a sum as one
  LIBERTY_WIDEN = 1 << 2,       // keeps intermediates in a wider type, or skips a narrowing convert
  LIBERTY_RECIPROCAL = 1 << 3,  // divides by multiplying with a reciprocal
  LIBERTY_LIBRARY = 1 << 4,     // has a math library of its own, within the stated errors
  LIBERTY_APPROXIMATE = 1 << 5, // replaces library functions by polynomials
  LIBERTY_FLUSH = 1 << 6,       // flushes denormals to zero
  LIBERTY_ZERO_SIGN = 1 << 7,   // ignores the sign of a zero
  // What compilers of array programs take.
  LIBERTIES_OF_ARRAYS = LIBERTY_REORDER | LIBERTY_CONTRACT | LIBERTY_WIDEN | LIBERTY_RECIPROCAL |
                        LIBERTY_LIBRARY | LIBERTY_FLUSH | LIBERTY_ZERO_SIGN,
};

#endif
