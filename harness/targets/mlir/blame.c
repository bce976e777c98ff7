// What tells one bug of a pass from another, and a pass's own bug from one in a folder.
#include "harness/targets/mlir/mlir.h"
#include "harness/targets/mlir/tool/patterns.h"

#include <stdio.h>

// Most passes fold ops as they go, so a bug in a folder shows under each of them. In a case that is
// not reduced, the crash of one folder may hide the wrong result of another.
static bool folding_alone_fails(Checker *checker, const Case *c, bool reduced, WordVec *items,
                                Arena *arena, FailureKind kind) {
  VEC_LAST(items) = mlir_word(MLIR_CLEANUP);
  Case folded = *c;
  folded.passes = pipeline_join(arena, items->at, items->count);
  Failure failure;
  return check_isolated(checker, &folded, arena, &failure, NULL) &&
         (failure.kind == kind ||
          (!reduced && kind == FAILURE_WRONG_RESULT && failure.kind == FAILURE_CRASH));
}

// The clean-up may remove an unused op before it would fold it, or the pass itself made the op.
static bool has_died_in_folder(const Failure *failure) {
  return failure->kind == FAILURE_CRASH && strstr(failure->detail, "Op::fold(");
}

void mlir_blame(Checker *checker, const Case *c, bool reduced, Failure *failure) {
  // The pass of func.func(cse) is cse.
  Arena arena = {0};
  WordVec items = pipeline_split(&arena, c->passes ? c->passes : "");
  const char *script = items.count ? mlir_script_name(VEC_LAST(&items)) : NULL;
  if (items.count && word_is(pipeline_item_name(VEC_LAST(&items)), failure->culprit))
    snprintf(failure->culprit, sizeof failure->culprit, "%.*s",
             WORD_ARGS(target_item_name(VEC_LAST(&items))));
  if (items.count && failure->kind != FAILURE_HANG &&
      (has_died_in_folder(failure) ||
       folding_alone_fails(checker, c, reduced, &items, &arena, failure->kind))) {
    snprintf(failure->rewrite, sizeof failure->rewrite, "folding");
    failure->shared = true;
  } else if (reduced && items.count &&
             (failure->kind == FAILURE_WRONG_RESULT || failure->kind == FAILURE_INVALID_IR)) {
    mlir_blame_pattern(checker, c, failure);
  }
  if (script && !*failure->rewrite)
    snprintf(failure->rewrite, sizeof failure->rewrite, "%s", script);
  arena_destroy(&arena);
}
