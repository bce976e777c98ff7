// From our IR to MLIR's func, arith, math, scf, tensor, memref and linalg.
//
// The text depends on the program's structure alone and not on its ids, so a case that is printed
// and read back gives the same text.
#ifndef MLIR_EXPORT_H
#define MLIR_EXPORT_H

#include "src/ir/case.h"

// Names the first op or type that has no counterpart. None of these functions leaves anything in
// `scratch`, which must not be the arena of `out`.
bool mlir_can_export(const Module *m, Arena *scratch, Diag *diag);
// The functions, with `prefix` before each name. Returns the types that they print.
ElemSet mlir_export_functions(Text *out, Arena *scratch, const Module *m, const char *prefix);

// `print` is a call of @print_i64, @print_f32 and so on. The passes see only these declarations.
void mlir_export_print_declarations(Text *out, ElemSet elems);
// Their definitions for a run, which print one integer a line: the value, or a float's bits.
void mlir_export_print_definitions(Text *out, Arena *scratch, ElemSet elems);

#define MLIR_DRIVER "run_inputs"
#define MLIR_END_OF_RUN " )"
// @PREFIXrun_inputs calls @PREFIXentry on each wanted input. After each call it prints the results,
// then the buffer arguments, then the line MLIR_END_OF_RUN. Returns the types that it prints.
ElemSet mlir_export_driver(Text *out, Arena *scratch, const Case *c, const bool *wanted,
                           const char *prefix, const char *entry);

#endif
