// The layout of a memref type.
#ifndef MLIR_LAYOUT_H
#define MLIR_LAYOUT_H

#include "src/ir/type.h"

// MLIR's own mark for a size, offset or stride that is known only at run time.
#define MLIR_DYNAMIC INT64_MIN

// A zeroed layout is the identity: row-major, at offset 0.
typedef struct Layout {
  bool strided;
  int64_t offset, strides[MAX_RANK];
} Layout;

#endif
