// From MLIR's generic form to our IR, so that the oracle can run it.
#ifndef MLIR_READ_H
#define MLIR_READ_H

#include "harness/targets/mlir/syntax.h"
#include "src/ir/datum_text.h"

// Behaviour that MLIR leaves undefined and that our IR has no hazard for. The program that is read
// fails an assert with the code MLIR_FAULT_CODES + fault.
// clang-format off
#define MLIR_FAULT_TABLE(X) \
  X(OUT_OF_BOUNDS, "a memref access out of bounds") \
  X(USE_AFTER_FREE, "a use of memory after its end") \
  X(DOUBLE_FREE, "a second dealloc of a memref") \
  X(FOREIGN_FREE, "a dealloc of memory that no alloc made") \
  X(CONSTANT_WRITE, "a write to a constant global") \
  X(OVERLAPPING_COPY, "a memref.copy between overlapping memrefs") \
  X(WRONG_TYPE, "a memref whose type misstates its sizes or layout") \
  X(TOO_LARGE, "a memref that is too large for the reader")
// clang-format on

typedef enum MlirFault {
#define X(id, summary) MLIR_FAULT_##id,
  MLIR_FAULT_TABLE(X)
#undef X
      MLIR_FAULT_COUNT
} MlirFault;

#define MLIR_FAULT_CODES 0x7fff0000U

typedef struct MlirReadOptions {
  const char *entry; // the function that @main stands for
  // With a `source`, the result is for running. Its @main has the signature of the source's,
  // whichever arrays have become memrefs, and memory is modelled in full.
  // Without one, the result is for exporting again: memrefs become plain buffers.
  Module *source;
  bool other_garbage;    // varies what poison and uninitialized memory hold
  const char *file_name; // for messages; may be NULL
} MlirReadOptions;

// A verified program in `arena`, or NULL with the op that it does not know named in `diag`. A
// syntax tree can be read only once.
Module *mlir_read(Arena *arena, Arena *scratch, MlirSyntax *syntax, const MlirReadOptions *options,
                  Diag *diag);

// The type of @print_i64, @print_f32 and so on; ELEM_NONE for another function.
Elem mlir_printed_elem(Word function);

#endif
