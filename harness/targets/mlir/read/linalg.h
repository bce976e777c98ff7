// A structured op of the linalg dialect.
#ifndef MLIR_READ_LINALG_H
#define MLIR_READ_LINALG_H

#include "harness/targets/mlir/read/reader.h"

typedef struct Operand {
  ValueId id;
  const MlirType *type;
  IndexMap map;
} Operand;

typedef struct Structured {
  Operand *operands;
  uint32_t count, input_count;
  const MlirBlock *body;
  IdVec sizes; // of the loops
} Structured;

// A bit for each loop that indexes an axis. In a projection, each axis has its own, or has size 1.
uint32_t mlir_projected_loops(const Operand *x, bool *is_projection);
// The loops that a pass may run in any order, and whose iterations might then meet: on memrefs,
// which may overlap, or on an output that they do not index.
uint32_t mlir_racing_loops(Reader *r, const Structured *s);
// Tells whether the op gives just what `matmul` does, and then reads it so.
bool mlir_read_as_product(Reader *r, const Structured *s);

#endif
