// Rewrites a program without buffers into the few ops that every compiler of graphs has.
//
// What is left at the least: `const`, arithmetic, `select`, `convert`, `reshape`, `broadcast`,
// `transpose`, `concat`, `matmul`, `dim`, `cast`, `if` and `while`; `iota` of one axis of i64;
// `gather`; and `scatter` along axis 0. Such compilers do not tell a scalar from a tensor of rank
// 0, and neither does the result, so it is for an exporter alone.
#ifndef GRAPH_DATAFLOW_H
#define GRAPH_DATAFLOW_H

#include "harness/targets/worker/pipeline.h"

typedef enum Spelling {
  SPELLING_OWN,
  SPELLING_WIDER, // on i32 or f32, with conversions around it
  SPELLING_OTHER_OPS,
} Spelling;

typedef Spelling SpellingRule(const Module *m, const Op *op, ItemSet styles);

// A copy in `arena`. NULL if it grows too large, or an op has no other spelling.
const Module *dataflow_lower(Arena *arena, const Module *m, SpellingRule *rule, ItemSet styles,
                             Diag *diag);

// Questions that exporters ask.
static inline const Type *operand_type(const Module *m, const Op *op, uint32_t index) {
  return value_type(m, op->operands[index]);
}
// The element type that the op computes on.
Elem op_elem(const Module *m, const Op *op);
// Whether the value is a scalar constant; a float gives its number, and any other type its cell.
bool scalar_constant(const Module *m, ValueId value, double *number);
bool index_constant(const Module *m, ValueId value, int64_t *number);
// The `reduce` or `mean` to whose result this op gives back the folded axis, or NULL.
const Op *fold_with_kept_axis(const Module *m, const Op *op);
// Whether such an op is the only user of this one, which then needs no spelling of its own.
bool fold_is_absorbed(const Module *m, const Op *op);
// Whether a `pad` only adds elements around its operand.
bool pad_is_plain(const Module *m, const Op *op);
// Whether a `conv` or `pool` is as in networks: on [batch, channels, one to three more axes], with
// static sizes but for the batch, padding that is not negative, and some result.
bool window_is_usual(const Module *m, const Op *op);
// Whether a `pool` starts from its neutral element, and each of its windows holds an element.
bool pool_is_plain(const Module *m, const Op *op);
// Whether a norm's epsilon is a constant that an f32 holds, and its rows have static sizes.
bool norm_is_plain(const Module *m, const Op *op);
// "1, 2", of the entries from `first` up to `end`.
const char *entries_text(Arena *arena, const int32_t *entries, uint32_t first, uint32_t end);
const char *permutation_text(Arena *arena, const Op *op, uint32_t rank);

#endif
