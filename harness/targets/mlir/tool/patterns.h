// Blame within a pass of MLIR.
#ifndef MLIR_PATTERNS_H
#define MLIR_PATTERNS_H

#include "harness/check/check.h"

// Names the guilty pattern of the case's last pass as the failure's rewrite, if there is one.
void mlir_blame_pattern(Checker *checker, const Case *c, Failure *failure);

#endif
