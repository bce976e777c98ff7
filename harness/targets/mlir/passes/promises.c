// What MLIR's passes may do to floats, and what they promise about memory. One of them that is
// not listed must compute each op as it stands.
#include "harness/targets/mlir/mlir.h"

#include "harness/targets/mlir/syntax/syntax.h"

enum {
  VECTOR_LIBERTIES = LIBERTY_REORDER | LIBERTY_CONTRACT,
  MATH_LIBERTIES = LIBERTY_LIBRARY | LIBERTY_APPROXIMATE,
};

typedef struct Licence {
  const char *passes; // the start of their names
  const char *option; // that the liberties depend on, or NULL
  Liberties liberties;
} Licence;

// clang-format off
static const Licence licences[] = {
    // Tiling, splitting and vectorizing a reduction regroup it. A contraction may be fused, and
    // extends its operands first.
    {"transform-interpreter", NULL, VECTOR_LIBERTIES | LIBERTY_WIDEN},
    {"test-linalg-transform-patterns", NULL, VECTOR_LIBERTIES},
    {"linalg-block-pack-matmul", NULL, LIBERTY_REORDER},
    // These keep several partial results of a reduction.
    {"affine-super-vectorize", "vectorize-reductions", LIBERTY_REORDER},
    {"affine-parallelize", "parallel-reductions", LIBERTY_REORDER},
    {"affine-loop-unroll-jam", NULL, LIBERTY_REORDER},
    // vector.fma becomes llvm.intr.fmuladd, which need not be fused.
    {"convert-vector-to-llvm", NULL, LIBERTY_CONTRACT},
    {"convert-vector-to-llvm", "reassociate-fp-reductions", LIBERTY_REORDER},
    // Contractions and reductions of vectors state no order, and become fused multiply-adds.
    {"lower-vector-multi-reduction", NULL, LIBERTY_REORDER},
    {"test-vector-", NULL, VECTOR_LIBERTIES},
    {"test-lower-to-llvm", NULL, VECTOR_LIBERTIES | MATH_LIBERTIES},
    // These spell a library function with others, or as a polynomial.
    {"convert-to-llvm", NULL, MATH_LIBERTIES},
    {"convert-math-to-", NULL, MATH_LIBERTIES},
    {"math-expand-ops", NULL, MATH_LIBERTIES},
    {"test-expand-math", NULL, MATH_LIBERTIES},
    {"test-math-", NULL, MATH_LIBERTIES},
    // These compute narrow floats in a wider type, and mark the conversions as removable.
    {"arith-emulate-unsupported-floats", NULL, LIBERTY_WIDEN},
    {"math-extend-to-supported-types", NULL, LIBERTY_WIDEN | LIBERTY_LIBRARY},
    {"math-legalize-to-f32", NULL, LIBERTY_WIDEN | LIBERTY_LIBRARY},
    // TOSA states an accuracy for each op, and complex arithmetic no formula.
    {"tosa-", NULL, LIBERTY_REORDER | LIBERTY_WIDEN | LIBERTY_RECIPROCAL | MATH_LIBERTIES},
    {"convert-complex-to-", NULL, LIBERTY_REORDER | LIBERTY_RECIPROCAL | MATH_LIBERTIES},
};
// clang-format on

static bool has_option(Word item, const char *option) {
  const char *at = memmem(item.chars, item.length, option, strlen(option));
  return at && !mlir_starts_with(at + strlen(option), "=false") &&
         !mlir_starts_with(at + strlen(option), "=0");
}

Liberties mlir_liberties(Arena *arena, const char *passes) {
  WordVec items = pipeline_split(arena, passes ? passes : "");
  Liberties liberties = 0;
  for (uint32_t i = 0; i < items.count; i++)
    for (const Licence *licence = licences; licence < licences + COUNT_OF(licences); licence++)
      if (mlir_starts_with(target_item_name(items.at[i]).chars, licence->passes) &&
          (!licence->option || has_option(items.at[i], licence->option)))
        liberties |= licence->liberties;
  return liberties;
}

// Nothing is known of a downstream pass, or of what a script does.
static bool may_allocate(Word name) {
  static const char *const allocating[] = {"bufferize",
                                           "affine-loop-fusion",
                                           "affine-data-copy-generate",
                                           "affine-pipeline-data-transfer",
                                           "expand-realloc",
                                           MLIR_SCRIPT_PASS,
                                           "test-"};
  for (size_t i = 0; i < COUNT_OF(allocating); i++)
    if (mlir_word_contains(name, allocating[i]))
      return true;
  return !mlir_pass_is_harmless(name);
}

bool mlir_promises_to_free(Arena *arena, const char *passes) {
  WordVec items = pipeline_split(arena, passes);
  for (uint32_t i = items.count; i--;) {
    Word name = target_item_name(items.at[i]);
    if (word_is(name, "buffer-deallocation-pipeline") ||
        word_is(name, "ownership-based-buffer-deallocation"))
      return true;
    if (may_allocate(name))
      return false;
  }
  return false;
}
