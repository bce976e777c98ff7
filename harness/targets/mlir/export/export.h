// From our IR to MLIR's upstream dialects.
//
// The MLIR program refines ours: it may lack a flag or an `assume`, and is the same otherwise. The
// text depends on the program's structure alone and not on its ids, so a case that is printed and
// read back gives the same text.
#ifndef MLIR_EXPORT_EXPORT_H
#define MLIR_EXPORT_EXPORT_H

#include "src/ir/case.h"

// The bits of the layout of a `copy` among the first ops of @main, which choose among spellings.
enum {
  SPELL_VECTORS = 1 << 0,
  SPELL_TOSA = 1 << 1,
  SPELL_TENSOR_ARITH = 1 << 2, // arith and math on whole tensors
  SPELL_PACKS = 1 << 3,
  SPELL_COMPLEX = 1 << 4,
  SPELL_AFFINE_FILLS = 1 << 5,  // loops, and no linalg.fill, for static buffers
  SPELL_VARIANTS = 0xffff << 8, // the seed of the choices that any pipeline can take
};

// Names the first op or type that has no counterpart. None of these functions leaves anything in
// `scratch`, which must not be the arena of `out`.
bool mlir_can_export(const Module *m, Arena *scratch, Diag *diag);
// The functions and globals, and declarations of the external functions. Returns the types that
// they print. `release` is the major version of the MLIR that is to read them, or 0.
ElemSet mlir_export_functions(Text *out, Arena *scratch, const Module *m, uint32_t release);

// The program, or a copy that is undefined wherever what is exported would be.
const Module *mlir_with_preconditions(Arena *arena, const Module *m);

// `print` is a call of @print_i64, @print_f32 and so on. The passes see only these declarations.
void mlir_export_print_declarations(Text *out, ElemSet elems);
// Their definitions for a run, which print one integer a line: the value, or a float's bits.
void mlir_export_print_definitions(Text *out, Arena *scratch, ElemSet elems);

#define MLIR_DRIVER "run_inputs"
#define MLIR_END_OF_TRACE "( "
#define MLIR_END_OF_RUN " )"
// @run_inputs calls a user's function on each wanted input. After each call it prints the line
// MLIR_END_OF_TRACE, the results, the buffer arguments, and the line MLIR_END_OF_RUN. The run-time
// sizes of a result come before its elements. Returns the types that it prints.
ElemSet mlir_export_driver(Text *out, Arena *scratch, const Case *c, const bool *wanted,
                           const char *entry);
// The program and such a driver, with `prefix` before each name. Its external functions are
// defined: each prints the digest of its name and then its arguments, and answers as the oracle
// does.
ElemSet mlir_export_runnable(Text *out, Arena *scratch, const Case *c, const bool *wanted,
                             const char *prefix, uint32_t release);

#endif
