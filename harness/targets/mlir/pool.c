// The upstream passes that the target knows.
#include "harness/targets/mlir/pool.h"

#define ONE_SHOT "one-shot-bufferize"
#define TO_AFFINE "convert-linalg-to-affine-loops"
#define TO_PARALLEL "convert-linalg-to-parallel-loops"
#define FREE_ALL "buffer-deallocation-pipeline"
#define PASS_ON(idiom, name_, stage, after, options, summary_)                                     \
  { {.name = (name_), .summary = (summary_)}, STAGE_##stage, FEATURE_##idiom, after, options }
#define PASS(...) PASS_ON(COUNT, __VA_ARGS__)

// clang-format off
static const PoolPass pool_passes[] = {
    PASS("canonicalize", ANY, NULL, "top-down=false", "Each dialect's folds and simplifications"),
    PASS("cse", ANY, NULL, NULL, "Merges equal ops, and reads with no write between"),
    PASS_ON(FALSE_CONSTANTS, "sccp", ANY, NULL, NULL, "Propagates constants through branches and calls"),
    PASS("inline", ANY, NULL, "default-pipeline=", "Inlines calls"),
    PASS("symbol-dce", ANY, NULL, NULL, "Removes private functions that nothing calls"),
    PASS("duplicate-function-elimination", ANY, NULL, NULL, "Merges equal functions"),
    PASS("remove-dead-values", STRUCTURED, NULL, NULL, "Removes unused parameters, results and carried values"),
    PASS("control-flow-sink", STRUCTURED, NULL, NULL, "Moves ops into the branch that uses them"),
    PASS_ON(GUARDED_OPS, "loop-invariant-code-motion", STRUCTURED, NULL, NULL, "Moves ops out of loops"),
    PASS_ON(FALSE_CONSTANTS, "int-range-optimizations", ANY, NULL, NULL, "Folds what integer ranges decide"),
    PASS_ON(FORMULAS, "arith-unsigned-when-equivalent", ANY, NULL, NULL, "Makes ops on non-negative values unsigned"),
    PASS_ON(FORMULAS, "arith-int-range-narrowing", ANY, NULL, "!int-bitwidths-supported=8,32", "Computes in fewer bits where ranges allow"),
    PASS_ON(FORMULAS, "arith-expand", ANY, NULL, NULL, "Spells out min, max and rounding divisions"),
    PASS("mem2reg", ANY, NULL, NULL, "Turns stack slots into values"),
    PASS("sroa", ANY, NULL, NULL, "Splits stack arrays into slots"),
    PASS("scf-for-loop-peeling", STRUCTURED, NULL, "peel-front skip-partial=false", "Splits off a loop's first or partial iteration"),
    PASS("scf-for-loop-range-folding", STRUCTURED, NULL, NULL, "Moves arithmetic on a counter into the bounds"),
    PASS_ON(LOOP_NESTS, "scf-for-loop-canonicalization", STRUCTURED, NULL, NULL, "Simplifies what loop bounds decide"),
    PASS_ON(LOOP_NESTS, "scf-for-loop-specialization", STRUCTURED, NULL, NULL, "Copies a loop for its usual bound"),
    PASS("scf-for-to-while", STRUCTURED, NULL, NULL, "Turns for loops into while loops"),
    PASS("test-scf-uplift-while-to-for", STRUCTURED, NULL, NULL, "Turns while loops into for loops"),
    PASS_ON(UPDATE_LOOPS, "loop-invariant-subset-hoisting", TENSORS, NULL, NULL, "Carries a slice through a loop in place of its tensor"),
    PASS_ON(UPDATE_LOOPS, "fold-tensor-subset-ops", TENSORS, NULL, NULL, "Merges slices of slices"),
    PASS_ON(UPDATE_LOOPS, "eliminate-empty-tensors", TENSORS, NULL, NULL, "Computes into the slice that a result is inserted to"),
    PASS_ON(CHAINS, "linalg-fuse-elementwise-ops", TENSORS, NULL, NULL, "Fuses producers into their consumers"),
    PASS("linalg-fold-unit-extent-dims", STRUCTURED, NULL, "use-rank-reducing-slices", "Drops axes of size 1"),
    PASS("linalg-generalize-named-ops", STRUCTURED, NULL, NULL, "Turns named ops into linalg.generic"),
    PASS("linalg-specialize-generic-ops", STRUCTURED, NULL, NULL, "Turns linalg.generic into named ops"),
    PASS("linalg-inline-scalar-operands", TENSORS, NULL, NULL, "Reads one-element operands inside the body"),
    PASS_ON(OLD_VERSIONS, ONE_SHOT, BUFFERIZE, NULL,
         "!bufferize-function-boundaries !allow-return-allocs-from-loops "
         "function-boundary-type-conversion=identity-layout-map|function-boundary-type-conversion=fully-dynamic-layout-map "
         "analysis-heuristic=top-down|analysis-heuristic=bottom-up-from-terminators",
         "Turns tensors into memrefs, in place where it can"),
    PASS("buffer-hoisting", BUFFERS, ONE_SHOT, NULL, "Moves allocations out of branches"),
    PASS("buffer-loop-hoisting", BUFFERS, ONE_SHOT, NULL, "Moves allocations out of loops"),
    PASS("promote-buffers-to-stack", BUFFERS, ONE_SHOT, NULL, "Turns small allocations into stack memory"),
    PASS("fold-memref-alias-ops", ANY, NULL, NULL, "Folds views into loads and stores"),
    PASS("expand-strided-metadata", DEALLOCATED, NULL, NULL, "Spells out the offsets and strides of views"),
    PASS("convert-linalg-to-loops", TO_LOOPS, ONE_SHOT, NULL, "Lowers linalg to scf.for"),
    PASS(TO_PARALLEL, TO_LOOPS, ONE_SHOT, NULL, "Lowers linalg to scf.parallel"),
    PASS(TO_AFFINE, TO_LOOPS, ONE_SHOT, NULL, "Lowers linalg to affine.for"),
    PASS_ON(CHAINS, "scf-parallel-loop-fusion", LOOPS, TO_PARALLEL, NULL, "Fuses neighbouring parallel loops"),
    PASS("scf-parallel-loop-tiling", LOOPS, TO_PARALLEL, "!parallel-loop-tile-sizes=2,3,2,2 no-min-max-bounds", "Tiles parallel loops"),
    PASS_ON(LOOP_NESTS, "affine-scalrep", LOOPS, TO_AFFINE, NULL, "Forwards stores to loads"),
    PASS_ON(LOOP_NESTS, "affine-loop-invariant-code-motion", LOOPS, TO_AFFINE, NULL, "Moves ops, loads and stores out of affine loops"),
    PASS_ON(LOOP_NESTS, "affine-loop-unroll", LOOPS, TO_AFFINE, "unroll-factor=2|unroll-factor=3", "Unrolls affine loops"),
    PASS_ON(LOOP_NESTS, "affine-loop-fusion", LOOPS, NULL, "mode=producer|mode=sibling", "Fuses affine loop nests"),
    PASS_ON(LOOP_NESTS, "affine-loop-tile", LOOPS, NULL, "!tile-size=2|tile-size=3 separate", "Tiles affine loop nests"),
    PASS_ON(LOOP_NESTS, "affine-loop-coalescing", STRUCTURED, NULL, NULL, "Turns a nest of scf or affine loops into one loop"),
    PASS_ON(LOOP_NESTS, "affine-loop-normalize", LOOPS, NULL, "promote-single-iter", "Makes affine loops count from 0 by 1"),
    PASS_ON(LOOP_NESTS, "lower-affine", DEALLOCATED, NULL, NULL, "Lowers affine to scf, arith and memref"),
    PASS(FREE_ALL, DEALLOCATE, ONE_SHOT, "private-function-dynamic-ownership", "Frees each allocation once, after its last use"),
    PASS("ownership-based-buffer-deallocation", DEALLOCATE, ONE_SHOT, "private-function-dynamic-ownership", "The first step of that, without its simplifications"),
    PASS("optimize-allocation-liveness", DEALLOCATED, FREE_ALL, NULL, "Frees allocations earlier"),
    PASS("convert-scf-to-cf", TO_BLOCKS, "convert-linalg-to-loops", NULL, "Lowers scf to branches"),
    PASS("lift-cf-to-scf", BLOCKS, "convert-scf-to-cf", NULL, "Finds scf in branches"),
};

// More upstream passes that neither load code nor write files, whatever their options.
static const char other_harmless_passes[] =
    "affine-data-copy-generate affine-expand-index-ops affine-loop-unroll-jam affine-parallelize "
    "affine-raise-from-memref affine-simplify-min-max affine-simplify-structures "
    "affine-super-vectorize arith-emulate-unsupported-floats arith-emulate-wide-int "
    "arith-int-narrowing buffer-deallocation buffer-deallocation-simplification "
    "buffer-results-to-out-params bufferization-lower-deallocations convert-arith-to-llvm "
    "convert-bufferization-to-memref convert-cf-to-llvm convert-elementwise-to-linalg "
    "convert-func-to-llvm convert-index-to-llvm convert-math-to-llvm convert-tensor-to-linalg "
    "convert-to-llvm convert-ub-to-llvm convert-vector-to-llvm convert-vector-to-scf "
    "drop-equivalent-buffer-results empty-tensor-to-alloc-tensor expand-realloc "
    "finalize-memref-to-llvm finalizing-bufferize flatten-memref func-bufferize "
    "linalg-block-pack-matmul linalg-detensorize linalg-fold-into-elementwise "
    "linalg-named-op-conversion math-uplift-to-fma memref-emulate-wide-int "
    "memref-expand normalize-memrefs reconcile-unrealized-casts "
    "resolve-ranked-shaped-type-result-dims resolve-shaped-type-result-dims scf-bufferize "
    "scf-forall-to-for scf-forall-to-parallel scf-parallel-loop-specialization strip-debuginfo "
    "symbol-privatize topological-sort test-affine-loop-unswitch test-commutativity-utils "
    "test-compose-subview test-constant-fold test-control-flow-sink test-loop-unrolling "
    "test-pass-crash test-pass-create-invalid-ir test-pass-failure "
    "test-wrap-scf-while-loop-in-zero-trip-check";

// Those of the pool that run on functions only. Others are found by asking the tool.
static const char function_passes[] =
    "affine-loop-coalescing affine-loop-invariant-code-motion affine-loop-normalize "
    "affine-loop-tile affine-loop-unroll affine-scalrep buffer-hoisting "
    "buffer-loop-hoisting optimize-allocation-liveness promote-buffers-to-stack";
// clang-format on

static bool is_listed(const char *list, Word name) {
  for (const char *at = list; *at; at += strspn(at, " ")) {
    size_t length = strcspn(at, " ");
    if (length == name.length && memcmp(at, name.chars, length) == 0)
      return true;
    at += length;
  }
  return false;
}

const PoolPass *mlir_pool_pass(Word name) {
  for (size_t i = 0; i < COUNT_OF(pool_passes); i++)
    if (word_is(name, pool_passes[i].pass.name))
      return &pool_passes[i];
  return NULL;
}

bool mlir_pass_is_harmless(Word name) {
  return mlir_pool_pass(name) || is_listed(other_harmless_passes, name);
}

bool mlir_pass_needs_function(Word name) {
  return is_listed(function_passes, name);
}

void mlir_favour_idioms(const char *passes, Profile *profile) {
  for (const char *at = passes; *at; at += strspn(at, ",(){} ")) {
    Word name = {at, strcspn(at, ",(){} ")};
    const PoolPass *known = mlir_pool_pass(name);
    if (known && known->idiom != FEATURE_COUNT)
      profile->feature_favoured[known->idiom] = true;
    at += name.length;
  }
}

void mlir_register_passes(Target *target, const char *help) {
  Text names = {.arena = &target->arena};
  for (size_t i = 0; i < COUNT_OF(pool_passes); i++) {
    const Pass *pass = &pool_passes[i].pass;
    if (help && !strstr(help, arena_printf(&target->arena, " --%s ", pass->name)))
      continue;
    target->registry.passes[target->registry.count++] = pass;
    text_printf(&names, "%s%s", names.length ? "," : "", pass->name);
  }
  target->default_pool = text_string(&names);
}
