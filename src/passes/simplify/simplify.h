// simplify: peepholes. Every rule is exact, for NaN, infinities, both zeros and wrapping integers.
//
// A rule that returns true has changed the program. A rule may replace an op by a value only if
// neither is a buffer, or both are the same view: an op's buffer result is fresh, and an operand's
// producer read its own operands at another time.
#ifndef PASSES_SIMPLIFY_SIMPLIFY_H
#define PASSES_SIMPLIFY_SIMPLIFY_H

#include "src/passes/shared/rewriter.h"

// clang-format off
#define SIMPLIFY_REWRITES(X) \
  X(CONSTANT_RIGHT, "constant-right") \
  X(NEUTRAL_OPERAND, "neutral-operand") \
  X(ABSORBING_OPERAND, "absorbing-operand") \
  X(SAME_OPERANDS, "same-operands") \
  X(TO_NEGATION, "to-negation") \
  X(POWER_OF_TWO, "power-of-two") \
  X(EXACT_RECIPROCAL, "exact-reciprocal") \
  X(MERGE_CONSTANTS, "merge-constants") \
  X(CANCEL_OPERAND, "cancel-operand") \
  X(FOLD_NEGATION, "fold-negation") \
  X(DOUBLE_NEGATION, "double-negation") \
  X(REDUNDANT_SIGN, "redundant-sign") \
  X(COMPARE_SAME, "compare-same") \
  X(COMPARE_EXTREME, "compare-extreme") \
  X(INVERT_COMPARE, "invert-compare") \
  X(SELECT_KNOWN, "select-known") \
  X(SELECT_NOT, "select-not") \
  X(SELECT_TO_LOGIC, "select-to-logic") \
  X(SELECT_TO_MIN_MAX, "select-to-min-max") \
  X(MERGE_CONVERTS, "merge-converts") \
  X(IDENTITY_OP, "identity-op") \
  X(MERGE_RESHAPES, "merge-reshapes") \
  X(MERGE_TRANSPOSES, "merge-transposes") \
  X(MERGE_BROADCASTS, "merge-broadcasts") \
  X(MERGE_COPIES, "merge-copies") \
  X(MERGE_CONCATS, "merge-concats") \
  X(EXTRACT_KNOWN, "extract-known") \
  X(EXTRACT_INSERTED, "extract-inserted") \
  X(EXTRACT_PAST_INSERT, "extract-past-insert") \
  X(REDUNDANT_INSERT, "redundant-insert") \
  X(IDENTITY_VIEW, "identity-view") \
  X(MERGE_VIEWS, "merge-views") \
  X(FORWARD_BUFFER, "forward-buffer") \
  X(FORWARD_REF, "forward-ref") \
  X(FORWARD_LIST, "forward-list") \
  X(KNOWN_CONDITION, "known-condition") \
  X(KNOWN_ARM, "known-arm") \
  X(IF_NOT, "if-not") \
  X(IF_TO_SELECT, "if-to-select") \
  X(MERGE_IFS, "merge-ifs") \
  X(SWITCH_TO_IF, "switch-to-if") \
  X(EMPTY_CONTROL, "empty-control") \
  X(SAME_YIELD, "same-yield") \
  X(INVARIANT_CARRIED, "invariant-carried") \
  X(DUPLICATE_SLOT, "duplicate-slot") \
  X(WHILE_CONDITION, "while-condition") \
  X(WHILE_IF, "while-if")
// clang-format on

typedef enum SimplifyRewrite {
#define X(id, name) id,
  SIMPLIFY_REWRITES(X)
#undef X
} SimplifyRewrite;

// The op of that kind that defines a value which is not a buffer, or NULL.
static inline const Op *simplify_producer(const Module *m, ValueId value, OpKind kind) {
  const Op *op = value_op_if(m, value, kind);
  return op && !value_is_buffer(m, value) ? op : NULL;
}

// values.c
// Whether the value is a constant whose cells are all `cell`.
bool simplify_as_splat(const Module *m, ValueId value, uint64_t *cell);
// A scalar, tensor or fresh buffer, built before `user`.
ValueId simplify_build_splat(Module *m, OpId user, TypeId type_id, uint64_t cell);
// These ask the budget and rewrite an op whose result is a scalar, a tensor or a fresh buffer.
bool simplify_to_value(Rewriter *r, SimplifyRewrite rewrite, OpId id, ValueId value);
bool simplify_to_splat(Rewriter *r, SimplifyRewrite rewrite, OpId id, uint64_t cell);
// These two refuse operands that would not give the result's type. `attrs` may be NULL.
bool simplify_to_unary(Rewriter *r, SimplifyRewrite rewrite, OpId op, OpKind kind, ValueId x,
                       const Attrs *attrs);
bool simplify_to_binary(Rewriter *r, SimplifyRewrite rewrite, OpId op, OpKind kind, ValueId x,
                        ValueId y);

// arithmetic.c
bool simplify_binary(Rewriter *r, OpId id);
bool simplify_unary(Rewriter *r, OpId id);
bool simplify_convert(Rewriter *r, OpId id);

// logic.c
bool simplify_compare(Rewriter *r, OpId id);
bool simplify_negated_compare(Rewriter *r, OpId id);
bool simplify_select(Rewriter *r, OpId id);

// arrays.c
bool simplify_array(Rewriter *r, OpId id);
bool simplify_is_identity_perm(const Module *m, const Op *transpose);
// The attributes of the one transpose that does what the two do.
Attrs simplify_merged_perm(const Module *m, const Op *inner, const Op *outer);

// memory.c
bool simplify_memory(Rewriter *r, OpId id);

// control.c: the rules that apply before the op's regions are simplified, and those after.
bool simplify_control_early(Rewriter *r, OpId id);
void simplify_control_late(Rewriter *r, OpId id, IdVec *postponed);

// loops.c
// Adds the op to `postponed`, unless that is NULL, if it should be visited again after the ops
// around it.
void simplify_flows(Rewriter *r, OpId id, IdVec *postponed);
void simplify_while(Rewriter *r, OpId id);

#endif
