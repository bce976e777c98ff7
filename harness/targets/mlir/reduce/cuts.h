// The ways to make a module smaller, the big ones first.
#ifndef MLIR_REDUCE_CUTS_H
#define MLIR_REDUCE_CUTS_H

#include "harness/targets/mlir/reduce/draft.h"

// A place for a cut: an op, and one of its results, regions, attributes or the like.
typedef struct Site {
  MlirOp *op;
  uint32_t index;
} Site;

typedef VEC(Site) Sites;

typedef struct Cut {
  uint32_t (*count_sites)(Draft *draft, const MlirOp *op);
  void (*apply)(Draft *draft, MlirOp *op, uint32_t index);
  StandIn stand_in;
  bool goes_in_runs; // many neighbouring sites may be cut at once
} Cut;

extern const Cut mlir_cuts[];
extern const uint32_t mlir_cut_count;

// From the end of the text, so that users go before what they use.
Sites mlir_cut_sites(Draft *draft, const Cut *cut);

// numbers.c
// The sizes above 1 that types and index constants name, each once.
IdVec mlir_sizes_in(Arena *arena, const char *generic);
// The text with another number in place of that one, in types, constants and attributes alike.
const char *mlir_with_size(Arena *arena, const char *generic, uint32_t old_size, uint32_t new_size);

#endif
