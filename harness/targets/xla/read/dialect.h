// From StableHLO's generic form to our IR.
#ifndef XLA_READ_DIALECT_H
#define XLA_READ_DIALECT_H

#include "harness/targets/mlir/read/read.h"

#define HLO_REASON_DYNAMIC "sizes that only a run knows"

// As mlir_read, for a program that hlo_export can write again.
Module *hlo_read(Arena *arena, Arena *scratch, MlirSyntax *syntax, MlirReadOptions options,
                 Diag *diag);

#endif
