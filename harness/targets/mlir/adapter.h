#ifndef MLIR_ADAPTER_H
#define MLIR_ADAPTER_H

#include "harness/targets/mlir/syntax.h"

#define MLIR_ADAPTER "checked_entry"

typedef struct MlirAdapter {
  const char *text;     // of the function, in the arena of the syntax
  bool changes_meaning; // the entry itself cannot be our @main
  bool changes_types;
} MlirAdapter;

// One function that calls all the entries.
MlirAdapter mlir_adapt(MlirSyntax *syntax, const MlirOp *const *entries, uint32_t count);

#endif
