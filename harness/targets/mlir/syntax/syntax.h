// MLIR's generic form, as mlir-opt prints it with --mlir-print-op-generic --mlir-print-local-scope.
// Any dialect parses. Attributes stay text until someone asks for them.
#ifndef MLIR_SYNTAX_H
#define MLIR_SYNTAX_H

#include "harness/targets/mlir/layout.h"
#include "src/ir/build.h"

// A scalable vector is read as on a machine with this `vscale`.
enum { MLIR_VSCALE = 2 };

typedef struct MlirType MlirType;
typedef VEC(MlirType *) MlirTypes;

// A vector is a tensor, and a complex number is a tensor of two. As the elements of an array, they
// add axes at its end. LLVM's pointers are i64, and its structs and arrays are tuples.
struct MlirType {
  Word text;
  bool known;                     // our IR has it
  bool is_too_large, is_unranked; // and so not known
  bool is_vector, is_pointer, is_complex;
  uint8_t scalable; // a bit for each such axis
  TypeKind kind;
  Elem elem;
  uint32_t rank, inner_rank; // all the axes, and those of one element
  int64_t dims[MAX_RANK];
  Layout layout; // in scalars, with a stride for each of all the axes
  // A function's parameters, then its results. A tuple has dims[0] members; if it is one of
  // LLVM's arrays, they stand here once.
  MlirTypes members;
  uint32_t param_count;
  TypeId id; // the reader's
};

typedef struct MlirOp MlirOp;
typedef struct MlirBlock MlirBlock;
typedef struct MlirRegion MlirRegion;

typedef struct MlirValue {
  MlirType *type;
  MlirBlock *block;
  const MlirOp *op; // NULL for a block's argument
  uint32_t use_count;
  ValueId id; // the reader's
} MlirValue;

typedef VEC(MlirValue *) MlirValues;

struct MlirBlock {
  MlirRegion *region;
  uint32_t index; // in its region
  MlirValues arguments;
  MlirOp *first, *last;
};

struct MlirRegion {
  VEC(MlirBlock *) blocks;
  bool closed;
};

// Of a module as it was parsed, so that the work on one function need not go through all the
// others.
typedef struct MlirSymbols {
  Map by_name;
  VEC(const MlirOp *) others; // all but the functions with a body
  bool has_byte_views;        // a memref.view stands somewhere in it
} MlirSymbols;

struct MlirOp {
  Word name, text;
  Word properties, attributes; // without their braces
  MlirValues operands, results;
  IdVec successors; // indices of blocks
  VEC(MlirRegion *) regions;
  MlirOp *next;
  uint32_t line;        // from its location, or 0
  uint32_t index;       // in its module
  MlirSymbols *symbols; // NULL for a function, and for an op inside one
};

typedef struct MlirSyntax {
  Arena *arena;
  MlirOp *root;
  MlirTypes types; // all that it mentions
  Map types_by_text;
} MlirSyntax;

// Parses the op at the start of a terminated text, which must outlive the result.
bool mlir_parse(Arena *arena, const char *text, MlirSyntax *syntax, Diag *diag);

static inline MlirType *mlir_member(const MlirType *tuple, uint64_t index) {
  return tuple->members.at[tuple->members.count == 1 ? 0 : index];
}

// NULL if its first region is missing or empty.
static inline const MlirOp *mlir_first_op_in(const MlirOp *op) {
  const MlirRegion *region = op->regions.count ? op->regions.at[0] : NULL;
  return region && region->blocks.count ? region->blocks.at[0]->first : NULL;
}

static inline bool mlir_is_function(const MlirOp *op) {
  return word_is(op->name, "func.func") || word_is(op->name, "llvm.func");
}
static inline bool mlir_is_function_with_body(const MlirOp *op) {
  return mlir_is_function(op) && mlir_first_op_in(op);
}

static inline uint64_t mlir_name_key(Word name) {
  return hash_bytes(name.chars, name.length);
}
// NULL if the module has none such.
static inline const MlirOp *mlir_lookup(const MlirOp *module, Word name) {
  return module->symbols
             ? (const MlirOp *)(uintptr_t)map_get(&module->symbols->by_name, mlir_name_key(name))
             : NULL;
}

// The value of a property or attribute, up to the next one. `chars` is NULL if there is none such;
// a flag has length 0.
Word mlir_attribute(const MlirOp *op, const char *name);
// The same, without quotes or a leading @.
Word mlir_symbol_attribute(const MlirOp *op, const char *name);
// Skips a type or attribute: up to a comma, a closing bracket or a line's end outside brackets.
const char *mlir_skip_item(const char *at);
// Skips a type that stands alone, up to a space too.
const char *mlir_skip_type(const char *at);

MlirType *mlir_type(MlirSyntax *syntax, Word text);
// Reads "(a, b)" or a lone type, and returns what follows.
const char *mlir_parse_types(MlirSyntax *syntax, const char *at, MlirTypes *types);
// Those of a func.func or llvm.func.
void mlir_function_types(MlirSyntax *syntax, const MlirOp *func, MlirTypes *params,
                         MlirTypes *results);

static inline bool mlir_starts_with(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}
static inline bool mlir_is_one_of(Word word, const char *const *names, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (word_is(word, names[i]))
      return true;
  return false;
}
static inline bool mlir_word_contains(Word word, const char *part) {
  return word.chars && memmem(word.chars, word.length, part, strlen(part));
}

#endif
