// The mutants of a campaign on users' own ops, a batch at a time.
#ifndef MLIR_MUTATE_MUTANTS_H
#define MLIR_MUTATE_MUTANTS_H

#include "harness/targets/mlir/mlir.h"

void mlir_mutate(Target *target, Rng *rng, Case *cases, uint32_t count);
void mlir_destroy_mutants(Mlir *mlir);

#endif
