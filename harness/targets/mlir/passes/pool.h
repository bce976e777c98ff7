#ifndef MLIR_POOL_H
#define MLIR_POOL_H

#include "harness/targets/mlir/mlir.h"

// Pipelines keep this order, since a pass may not be valid or useful in another.
typedef enum Stage {
  STAGE_TOSA,
  STAGE_FROM_TOSA,
  STAGE_REST_OF_TOSA,
  STAGE_TENSORS,
  STAGE_TO_VECTORS,
  STAGE_VECTORS,
  STAGE_BUFFERIZE,
  STAGE_BUFFERS,
  STAGE_TO_LOOPS, // from linalg
  STAGE_LOOPS,
  STAGE_DEALLOCATE,
  STAGE_DEALLOCATED,
  STAGE_SYMBOLS, // after any script, which these would remove
  STAGE_TO_BLOCKS,
  STAGE_BLOCKS,
  STAGE_TO_LLVM, // one dialect at a time
  STAGE_ALL_TO_LLVM,
  STAGE_LLVM,
  STAGE_COUNT,
  STAGE_LINALG,     // on tensors, or else on buffers
  STAGE_STRUCTURED, // anywhere before the blocks
  STAGE_ANY,
} Stage;

typedef struct PoolPass {
  Pass pass;
  Stage stage;
  Feature idiom;     // the one that it looks for, or FEATURE_COUNT
  const char *after; // the pass that gives it something to do, or NULL
  // Each is drawn with even chances, unless it starts with !, and | is "or". Before that, < is for
  // one that only MLIR 19 has, and > for one that came by 21.
  const char *options;
} PoolPass;

// NULL unless it is in the default pool.
const PoolPass *mlir_pool_pass(Word name);

// scripts.c: writes an item that runs a random script of that stage, or of any, and gives its
// stage.
Stage mlir_draw_script(const Mlir *mlir, Rng *rng, Stage wanted, Text *out);

#endif
