// What tells one bug of a pass from another, and a pass's own bug from one in a folder.
#include "harness/targets/mlir/mlir.h"
#include "harness/targets/mlir/patterns.h"

#include <stdio.h>

// Control flow says the most about a bug, then the array ops that passes rewrite, then arithmetic.
// The ops that any program needs, to make a value or to show one, say the least.
static uint32_t interest_of(OpKind kind) {
  static const OpKind telling[] = {
      OP_SWITCH,         OP_WHILE,        OP_FOR,           OP_IF,
      OP_CALL,           OP_TRANSPOSE,    OP_MATMUL,        OP_REDUCE,
      OP_CONCAT,         OP_INSERT_SLICE, OP_EXTRACT_SLICE, OP_VIEW_RESHAPE,
      OP_VIEW_TRANSPOSE, OP_VIEW_INDEX,   OP_VIEW_SLICE,    OP_RESHAPE,
      OP_INSERT,         OP_INPLACE,      OP_COPY_INTO};
  for (uint32_t i = 0; i < COUNT_OF(telling); i++)
    if (kind == telling[i])
      return 2 * OP_KIND_COUNT - i;
  bool computes = op_table[kind].family == FAMILY_ELEMENTWISE && kind != OP_CONST;
  return !computes ? 0 : op_table[kind].rule == RULE_BINARY ? 2 : 1;
}

// One pass may have several bugs that give wrong values. Where neither a pattern nor the pass's
// output tells them apart, what is left in a reduced case does. Taking only one op of it keeps one
// bug from becoming many findings.
static void name_leading_op(const Module *m, Failure *failure) {
  OpKind leading = OP_CONST;
  for (OpId id = 1; id < ir_op_limit(m); id++) {
    OpKind kind = ir_op(m, id)->kind;
    uint32_t interest = interest_of(kind), best = interest_of(leading);
    if (!op_is_erased(m, id) &&
        (interest > best || (interest && interest == best && kind > leading)))
      leading = kind;
  }
  if (leading != OP_CONST)
    snprintf(failure->signature, sizeof failure->signature, "around %s", op_table[leading].name);
}

// Most passes fold ops as they go, so a bug in a folder shows under each of them.
static bool folding_alone_fails(Checker *checker, const Case *c, WordVec *items, Arena *arena,
                                FailureKind kind) {
  VEC_LAST(items) = mlir_word(MLIR_CLEANUP);
  Case folded = *c;
  folded.passes = pipeline_join(arena, items->at, items->count);
  Failure failure;
  return check_isolated(checker, &folded, arena, &failure, NULL) && failure.kind == kind;
}

void mlir_blame(Checker *checker, const Case *c, bool reduced, Failure *failure) {
  // The pass of func.func(cse) is cse.
  Arena arena = {0};
  WordVec items = pipeline_split(&arena, c->passes ? c->passes : "");
  if (items.count && word_is(pipeline_item_name(VEC_LAST(&items)), failure->culprit))
    snprintf(failure->culprit, sizeof failure->culprit, "%.*s",
             WORD_ARGS(target_item_name(VEC_LAST(&items))));
  if (reduced && failure->kind == FAILURE_WRONG_RESULT && !failure->signature[0])
    name_leading_op(c->module, failure);
  if (items.count && failure->kind != FAILURE_HANG &&
      folding_alone_fails(checker, c, &items, &arena, failure->kind)) {
    snprintf(failure->rewrite, sizeof failure->rewrite, "folding");
    failure->shared = true;
  } else if (reduced && items.count &&
             (failure->kind == FAILURE_WRONG_RESULT || failure->kind == FAILURE_INVALID_IR)) {
    mlir_blame_pattern(checker, c, failure);
  }
  arena_destroy(&arena);
}
