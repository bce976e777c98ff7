// From MLIR's generic form to our IR, so that the oracle can run it. See docs/mlir-reader.md.
#ifndef MLIR_READ_READ_H
#define MLIR_READ_READ_H

#include "harness/targets/mlir/syntax/syntax.h"
#include "src/ir/hazard.h"

// What MLIR makes of the corners that our IR defines.
enum {
  MLIR_UNDEFINED = HAZARD_DIV_BY_ZERO | HAZARD_DIV_OVERFLOW | HAZARD_CLAMPED_OFFSET |
                   HAZARD_BAD_STEP | HAZARD_OVERLAPPING_WRITE,
  MLIR_POISONED = HAZARD_OVERSIZE_SHIFT | HAZARD_SATURATED_CONVERT,
};

// A reason with these words is one of size.
#define MLIR_PAST_LIMIT "past the limit"

typedef struct Reader Reader;

// Another target's ops, in place of all of MLIR's own.
typedef struct MlirDialect {
  const char *target;
  void (*read_op)(Reader *r);
} MlirDialect;

typedef struct MlirReadOptions {
  const char *entry;    // the function that @main stands for
  const MlirOp *module; // that holds it; if NULL, the first that has such a function
  // With a `source`, the text is what passes made of that program, and @main gets its signature,
  // whichever arrays have become memrefs or descriptors.
  Module *source;
  // The generic form that `source` was read from, if any. An llvm.func does not show the layouts
  // that it expects.
  const char *source_text;
  bool frees_results;    // the memrefs that the entry returns are the caller's to free
  bool speculates;       // an access outside a tensor gives poison, which is slower to run
  const char *file_name; // for messages; may be NULL
  const char **reason;   // if not NULL, gets a few words on a refusal, such as "op tosa.custom"
  const MlirDialect *dialect; // may be NULL
  uint32_t release;           // the major version of the MLIR that printed the text, or 0
} MlirReadOptions;

// A verified program in `arena`, of the entry and all that it reaches; or NULL with the cause in
// `diag`. Memrefs that the entry returns become tensors.
Module *mlir_read(Arena *arena, Arena *scratch, MlirSyntax *syntax, const MlirReadOptions *options,
                  Diag *diag);

// Whether a program that was read has an op of a dialect that the reader does not know.
bool mlir_has_unknown_op(const Module *m);

// The type of @print_i64, @print_f32 and so on; ELEM_NONE for another function.
Elem mlir_printed_elem(Word function);

#endif
