// Copies of a kernel with smaller sizes, for one that is too large to run as it is.
#ifndef MLIR_SMALLER_H
#define MLIR_SMALLER_H

#include "harness/targets/mlir/mlir.h"

// Those that the tool takes, as it prints them, from the largest on. `generic` may have locations.
Strings mlir_smaller_copies(const Mlir *mlir, Arena *arena, const char *generic);

#endif
