// Whether passes have left a function as it was, which needs no run and so has no limit on size.
#ifndef MLIR_UNCHANGED_H
#define MLIR_UNCHANGED_H

#include "harness/targets/mlir/mlir.h"

// The function of `import`, and all that it refers to, may differ in `output` only by locations and
// the names of values.
bool mlir_is_unchanged(Arena *arena, const Import *import, const char *output);

#endif
