// A user's .mlir file as the tests that `// -----` separates, and the functions of each. The tool
// parses it, so any syntax that the tool takes will do.
#ifndef MLIR_TEST_FILE_H
#define MLIR_TEST_FILE_H

#include "harness/targets/mlir/mlir.h"
#include "harness/targets/mlir/syntax/syntax.h"

typedef struct Function {
  const MlirOp *op, *module;
  const char *name;
  uint32_t ordinal; // among those of this name
} Function;

typedef VEC(Function) Functions;

typedef struct Part {
  const char *path;
  Word text; // as the user wrote it
  size_t offset;
  uint32_t first_line;
  // Once it is parsed:
  const char *generic;
  MlirSyntax syntax;
  Functions functions;
} Part;

typedef VEC(Part) Parts;

Parts mlir_split_file(Arena *arena, const Source *source);
bool mlir_parse_part(const Mlir *mlir, Arena *arena, Part *part, Diag *diag);
// One run of the tool parses most of them. The `generic` of the others stays NULL.
void mlir_parse_parts(const Mlir *mlir, Arena *arena, const Parts *parts);
// mlir_parse_part for the result of an anchored pipeline.
bool mlir_parse_part_after(const Mlir *mlir, Arena *arena, const char *pipeline, Part *part,
                           Diag *diag);

// The functions with a body, in nested modules too.
Functions mlir_functions(Arena *arena, const MlirOp *root);
// NULL if there is none such.
const Function *mlir_find_function(const Functions *functions, const char *name, uint32_t ordinal);
bool mlir_is_public(const MlirOp *function);
// The generic text of a parsed part, in which every function with a body is public.
const char *mlir_made_public(Arena *arena, const Part *part);

// Adds the inputs of the function's `// input:` lines, or of all the part's if it is NULL.
bool mlir_read_inputs(Arena *work, const Part *part, const Function *function, Case *c, Diag *diag);
// Makes a case without inputs of a function of a parsed part; with no function, one that is only
// compiled. All of it lives in `arena`. NULL if the function cannot be read.
Import *mlir_import_part(Target *target, Arena *arena, Part *part, const Function *function,
                         Case *c);
// Tells whether a case still has the program that was read from a file.
uint64_t mlir_program_hash(Arena *scratch, const Module *m);

// Some ops of a module, with all that they refer to but the print functions.
typedef struct Excerpt {
  const char *text;
  ElemSet printed;
  uint32_t function_count;
  bool takes_library_name; // a function has a name that lowered code calls
} Excerpt;

Excerpt mlir_excerpt(Arena *arena, const Function *entries, uint32_t count);
// A module with all the transform scripts of a parsed part, or "".
const char *mlir_scripts(Arena *arena, const Part *part);
// Whether they apply only passes that are known to be harmless, or the user trusts files.
bool mlir_has_harmless_scripts(const Target *target, const Part *part, Diag *diag);

#endif
