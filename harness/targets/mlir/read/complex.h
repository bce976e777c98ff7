// Complex numbers, for the dialects that have them. An array of them has a last axis of two.
#ifndef MLIR_READ_COMPLEX_H
#define MLIR_READ_COMPLEX_H

#include "harness/targets/mlir/read/reader.h"

typedef struct Complex {
  ValueId re, im;
} Complex;

Complex complex_operand(Reader *r, uint32_t index);
void complex_give(Reader *r, Complex z);
ValueId complex_magnitude(Reader *r, Complex z);
// An element-wise op on z and, if it is binary, operand 1. OP_COPYSIGN stands for the sign.
Complex complex_function(Reader *r, OpKind kind, Complex z);

#endif
