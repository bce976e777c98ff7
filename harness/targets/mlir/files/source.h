// Cases that carry their MLIR as `source`, so that a stored finding still has the user's own ops.
// Its first line names the function that is run. The module follows in generic form, which can be
// read with no tool.
#ifndef MLIR_SOURCE_H
#define MLIR_SOURCE_H

#include "harness/targets/mlir/mlir.h"

typedef struct MlirSource {
  const char *generic;
  const char *entry; // NULL if the module is only compiled
  uint32_t ordinal;
} MlirSource;

// For a text that the tool has just printed. The case has no inputs, and lives in `arena`.
Import *mlir_import_source(Target *target, Arena *arena, MlirSource source, Case *c);
// The same, and the case carries the text.
bool mlir_case_of_source(Target *target, Arena *arena, MlirSource source, Case *c);
// The `source` for an imported case.
const char *mlir_source_of(const Mlir *mlir, Arena *arena, const Case *c);

// The hooks of the language.
bool mlir_read_source(Target *target, Arena *arena, Case *c, Diag *diag);
Case mlir_reduce_source(Target *target, Arena *arena, const Case *c, const Judge *judge,
                        const ReduceLimits *limits, uint64_t *tries);

#endif
