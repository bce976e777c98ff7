// A module's syntax tree while it is being cut. A cut only marks what goes; draft_print then finds
// stand-ins for the values that are still used, and mends function types and operand segments.
// Nothing here knows what an op means, so the text may be invalid, and the tool has to check it.
#ifndef MLIR_REDUCE_DRAFT_H
#define MLIR_REDUCE_DRAFT_H

#include "harness/targets/mlir/files/test_file.h"

// What takes the place of a value that is gone. Where that cannot be had, a new argument does.
typedef enum StandIn { STAND_IN_EARLIER, STAND_IN_ARGUMENT, STAND_IN_ONE, STAND_IN_ZERO } StandIn;

typedef VEC(MlirOp *) MlirOps;

typedef struct Draft {
  Arena *arena;
  MlirSyntax syntax;
  MlirOps ops;         // all but the root, each before those that it holds
  const MlirOp *entry; // may be NULL
  StandIn stand_in;
  Map parents; // of ops
  Map gone;    // ops, values and blocks
  Map heirs;   // of values that are gone
} Draft;

// `text` is the tool's generic form, and must outlive the draft.
bool draft_open(Arena *arena, const char *text, Draft *draft);
const char *draft_print(Draft *draft, Arena *arena);
// Fewer ops count the most, then fewer values, then shorter types and attributes, and low numbers.
uint64_t draft_size(const Draft *draft);

MlirOp *draft_parent(const Draft *draft, const MlirOp *op);
bool draft_is_gone(const Draft *draft, const void *part);
// `heir` takes over its uses, and may be NULL. To drop an operand, set it to NULL.
void draft_drop_value(Draft *draft, const MlirValue *value, MlirValue *heir);
// Results that have heirs keep them.
void draft_drop_op(Draft *draft, const MlirOp *op);
void draft_drop_block(Draft *draft, const MlirBlock *block);
// Changes the attribute if the op has it. NULL for `value` removes it.
void draft_set_attribute(Draft *draft, MlirOp *op, const char *name, const char *value);
// The numbers of its operandSegmentSizes; none if it has no such attribute.
IdVec draft_segments(const Draft *draft, const MlirOp *op);

// The first block of its first region, or NULL.
static inline MlirBlock *mlir_body(const MlirOp *op) {
  return op->regions.count && op->regions.at[0]->blocks.count ? op->regions.at[0]->blocks.at[0]
                                                              : NULL;
}
static inline bool mlir_is_func(const MlirOp *op) {
  return word_is(op->name, "func.func") && mlir_first_op_in(op);
}

// print.c
void mlir_print_op(Text *out, const Draft *draft, const MlirOp *op);
void mlir_print_types(Text *text, const MlirValues *values);

#endif
