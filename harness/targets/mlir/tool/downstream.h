// What follows from knowing nothing of a pass that is not MLIR's own.
#ifndef MLIR_DOWNSTREAM_H
#define MLIR_DOWNSTREAM_H

#include "harness/targets/mlir/mlir.h"

// Such a pass may tile, vectorize or lower a kernel, so with arrays of floats it gets the liberties
// that those steps take. Scalar code stays exact.
Liberties mlir_downstream_liberties(Arena *arena, const Case *c);
// Whether it may know the meaning of an op that the reader took for an external call, such as a
// promise about a value. A difference is then no evidence against it.
bool mlir_may_rely_on_own_ops(const Mlir *mlir, Arena *arena, const Job *job);

#endif
