#ifndef MLIR_ADAPTER_H
#define MLIR_ADAPTER_H

#include "harness/targets/mlir/files/test_file.h"

#define MLIR_ADAPTER "checked_entry"

typedef struct MlirAdapter {
  const char *text; // of the function, in the arena of the syntax
  bool is_needed;   // the driver cannot call the entry itself
} MlirAdapter;

// One function that calls all the entries.
MlirAdapter mlir_adapt(MlirSyntax *syntax, const Function *entries, uint32_t count);

#endif
