// The upstream passes that the target knows.
#include "harness/targets/mlir/passes/pool.h"

#define ONE_SHOT "one-shot-bufferize"
#define TO_AFFINE "convert-linalg-to-affine-loops"
#define TO_PARALLEL "convert-linalg-to-parallel-loops"
#define FREE_ALL "buffer-deallocation-pipeline"
#define OWNERSHIP "ownership-based-buffer-deallocation"
#define PASS_ON(idiom, name_, stage, after, options, summary_)                                     \
  { {.name = (name_), .summary = (summary_)}, STAGE_##stage, FEATURE_##idiom, after, options }
#define PASS(...) PASS_ON(COUNT, __VA_ARGS__)

// clang-format off
static const PoolPass pool_passes[] = {
    PASS_ON(FOLDING_CHAINS, "canonicalize", ANY, NULL, "top-down=false region-simplify=aggressive|region-simplify=normal|region-simplify=disabled", "Each dialect's folds and simplifications"),
    PASS("cse", ANY, NULL, NULL, "Merges equal ops, and reads with no write between"),
    PASS_ON(FALSE_CONSTANTS, "sccp", ANY, NULL, NULL, "Propagates constants through branches and calls"),
    PASS("inline", ANY, NULL, "default-pipeline=", "Inlines calls"),
    PASS("symbol-dce", SYMBOLS, NULL, NULL, "Removes private functions that nothing calls"),
    PASS("symbol-privatize", SYMBOLS, NULL, "!exclude=main", "Makes the other functions private"),
    PASS("strip-debuginfo", ANY, NULL, NULL, "Removes locations"),
    PASS_ON(STRUCTURED_OPS, MLIR_SCRIPT_PASS, ANY, NULL, NULL, "Runs random scripts: tile, fuse, pad, peel, split, interchange, vectorize..."),
    PASS_ON(STRUCTURED_OPS, "tosa-infer-shapes", TOSA, NULL, NULL, "Makes the sizes of TOSA's results static where it can"),
    PASS_ON(STRUCTURED_OPS, "tosa-layerwise-constant-fold", TOSA, NULL, "aggressive-reduce-constant", "Folds TOSA's ops on whole constants"),
    PASS_ON(STRUCTURED_OPS, "tosa-make-broadcastable", TOSA, NULL, NULL, "Gives the operands of TOSA's ops one rank"),
    PASS_ON(STRUCTURED_OPS, "tosa-optional-decompositions", TOSA, NULL, NULL, "Spells some of TOSA's convolutions with simpler ops"),
    PASS_ON(STRUCTURED_OPS, "tosa-reduce-transposes", TOSA, NULL, NULL, "Moves TOSA's transposes until they cancel"),
    PASS_ON(STRUCTURED_OPS, "tosa-convert-integer-type-to-signless", TOSA, NULL, NULL, "Drops the signs of integer types"),
    PASS_ON(STRUCTURED_OPS, "tosa-validate", TOSA, NULL, "!level=none >!profile=pro_int,pro_fp >!extension=int16,bf16,dynamic >!allow-invalid-op-datatype-combinations", "Checks TOSA's ops against its specification"),
    PASS_ON(STRUCTURED_OPS, "tosa-to-linalg-named", FROM_TOSA, NULL, "prefer-conv2d-kernel-layout-hwcf", "Lowers TOSA's products and windows to linalg"),
    PASS_ON(STRUCTURED_OPS, "tosa-to-linalg", FROM_TOSA, "tosa-to-linalg-named", NULL, "Lowers its other computations to linalg"),
    PASS_ON(STRUCTURED_OPS, "tosa-to-tensor", REST_OF_TOSA, NULL, NULL, "Lowers its changes of shape to tensor"),
    PASS_ON(STRUCTURED_OPS, "tosa-to-arith", REST_OF_TOSA, NULL, "include-apply-rescale", "Lowers its constants to arith"),
    PASS_ON(STRUCTURED_OPS, "tosa-to-scf", REST_OF_TOSA, NULL, NULL, "Lowers its control flow to scf"),
    PASS_ON(CHAINS, "convert-elementwise-to-linalg", REST_OF_TOSA, NULL, NULL, "Turns arith and math on tensors into linalg.generic"),
    PASS_ON(STRUCTURED_OPS, "pre-sparsification-rewrite", TENSORS, NULL, NULL, "Simplifies linalg.generic and casts, on dense tensors too"),
    PASS("convert-complex-to-standard", STRUCTURED, NULL, NULL, "Spells out complex arithmetic"),
    // It comes before the bufferizer, which would give it the results of @main to change.
    PASS("buffer-results-to-out-params", TOSA, NULL, NULL, "Turns results that are memrefs into parameters"),
    PASS("generate-runtime-verification", TENSORS, NULL, NULL, "Adds assertions of what ops require"),
    PASS("duplicate-function-elimination", ANY, NULL, NULL, "Merges equal functions"),
    PASS("remove-dead-values", STRUCTURED, NULL, NULL, "Removes unused parameters, results and carried values"),
    PASS("control-flow-sink", STRUCTURED, NULL, NULL, "Moves ops into the branch that uses them"),
    PASS_ON(GUARDED_OPS, "loop-invariant-code-motion", STRUCTURED, NULL, NULL, "Moves ops out of loops"),
    PASS_ON(FALSE_CONSTANTS, "int-range-optimizations", ANY, NULL, NULL, "Folds what integer ranges decide"),
    PASS_ON(FORMULAS, "arith-unsigned-when-equivalent", ANY, NULL, NULL, "Makes ops on non-negative values unsigned"),
    PASS_ON(FOLDING_CHAINS, "arith-int-range-narrowing", ANY, NULL, "!int-bitwidths-supported=8,32|int-bitwidths-supported=32|int-bitwidths-supported=16", "Computes in fewer bits where ranges allow"),
    PASS_ON(FORMULAS, "arith-expand", ANY, NULL, "include-bf16", "Spells out min, max and rounding divisions"),
    PASS_ON(FORMULAS, "arith-int-narrowing", ANY, NULL, "!int-bitwidths-supported=8,16,32", "Computes in fewer bits where extensions allow"),
    PASS("arith-emulate-unsupported-floats", ANY, NULL, "!source-types=bf16,f16 !target-type=f32", "Computes on narrow floats in f32"),
    PASS_ON(ROUNDING, "math-extend-to-supported-types", ANY, NULL, NULL, "Does so for the math dialect"),
    PASS_ON(ROUNDING, "math-legalize-to-f32", ANY, NULL, NULL, "Its older form"),
    PASS("math-uplift-to-fma", ANY, NULL, NULL, "Contracts a product and a sum whose flags allow it"),
    PASS("topological-sort", ANY, NULL, NULL, "Orders ops by their operands"),
    PASS_ON(DYNAMIC_SHAPES, "resolve-shaped-type-result-dims", STRUCTURED, NULL, NULL, "Takes the sizes of results from operands"),
    PASS_ON(DYNAMIC_SHAPES, "resolve-ranked-shaped-type-result-dims", STRUCTURED, NULL, NULL, "The same, for ranked types alone"),
    PASS_ON(DYNAMIC_SHAPES, "reify-result-shapes", TENSORS, NULL, NULL, "Makes the sizes of results static where it can"),
    PASS("mem2reg", ANY, NULL, NULL, "Turns stack slots into values"),
    PASS("sroa", ANY, NULL, NULL, "Splits stack arrays into slots"),
    PASS("scf-for-loop-peeling", STRUCTURED, NULL, "peel-front skip-partial=false", "Splits off a loop's first or partial iteration"),
    PASS("scf-for-loop-range-folding", STRUCTURED, NULL, NULL, "Moves arithmetic on a counter into the bounds"),
    PASS_ON(LOOP_NESTS, "scf-for-loop-canonicalization", STRUCTURED, NULL, NULL, "Simplifies what loop bounds decide"),
    PASS_ON(LOOP_NESTS, "scf-for-loop-specialization", STRUCTURED, NULL, NULL, "Copies a loop for its usual bound"),
    PASS("scf-for-to-while", STRUCTURED, NULL, NULL, "Turns for loops into while loops"),
    PASS("scf-forall-to-for", STRUCTURED, NULL, NULL, "Turns scf.forall into for loops"),
    PASS("scf-forall-to-parallel", STRUCTURED, NULL, NULL, "Turns scf.forall into scf.parallel"),
    PASS("test-scf-uplift-while-to-for", STRUCTURED, NULL, NULL, "Turns while loops into for loops"),
    PASS_ON(UPDATE_LOOPS, "loop-invariant-subset-hoisting", TENSORS, NULL, NULL, "Carries a slice through a loop in place of its tensor"),
    PASS_ON(UPDATE_LOOPS, "fold-tensor-subset-ops", TENSORS, NULL, NULL, "Merges slices of slices"),
    PASS_ON(UPDATE_LOOPS, "eliminate-empty-tensors", TENSORS, NULL, NULL, "Computes into the slice that a result is inserted to"),
    PASS_ON(CHAINS, "linalg-fuse-elementwise-ops", TENSORS, NULL, NULL, "Fuses producers into their consumers"),
    PASS_ON(STRUCTURED_OPS, "linalg-fold-unit-extent-dims", STRUCTURED, NULL, "use-rank-reducing-slices", "Drops axes of size 1"),
    PASS_ON(STRUCTURED_OPS, "linalg-generalize-named-ops", STRUCTURED, NULL, NULL, "Turns named ops into linalg.generic"),
    PASS_ON(STRUCTURED_OPS, "linalg-specialize-generic-ops", STRUCTURED, NULL, NULL, "Turns linalg.generic into named ops"),
    PASS("linalg-inline-scalar-operands", TENSORS, NULL, NULL, "Reads one-element operands inside the body"),
    PASS_ON(STRUCTURED_OPS, "linalg-named-op-conversion", TENSORS, NULL, NULL, "Turns named ops into simpler ones"),
    PASS_ON(CHAINS, "linalg-fold-into-elementwise", TENSORS, NULL, NULL, "Folds transposes into element-wise ops"),
    PASS_ON(MATMUL_GROUPS, "linalg-block-pack-matmul", TENSORS, NULL, "!block-factors=2,2,2|block-factors=2,3,4 lhs-transpose-inner-blocks rhs-transpose-outer-blocks=false", "Packs matrix products into blocks"),
    PASS_ON(RANK_ZERO, "linalg-detensorize", TENSORS, NULL, "aggressive-mode", "Turns tensors of rank 0 into scalars"),
    PASS_ON(ROUNDING, "convert-math-to-libm", SYMBOLS, NULL, NULL, "Calls the C library for math"),
    PASS("convert-math-to-funcs", STRUCTURED, NULL, "!convert-ctlz", "Spells out counts of zeros and powers as functions"),
    PASS("convert-tensor-to-linalg", TENSORS, NULL, NULL, "Turns tensor.pad into a fill and an insertion"),
    PASS("empty-tensor-to-alloc-tensor", TENSORS, NULL, NULL, "Gives each tensor.empty memory of its own"),
    PASS("lower-vector-multi-reduction", VECTORS, NULL, "lowering-strategy=inner-reduction", "Reduces vectors along one axis at a time"),
    PASS("lower-vector-mask", VECTORS, NULL, NULL, "Moves masks into the ops that they hold"),
    PASS("lower-vector-to-from-elements-to-shuffle-tree", VECTORS, NULL, NULL, "Builds vectors from others by shuffles"),
    PASS("convert-vector-to-scf", LOOPS, ONE_SHOT, "full-unroll|target-rank=2|lower-tensors", "Lowers transfers of vectors to loops"),
    PASS_ON(OLD_VERSIONS, ONE_SHOT, BUFFERIZE, NULL,
         "!bufferize-function-boundaries !allow-return-allocs-from-loops "
         "function-boundary-type-conversion=identity-layout-map|function-boundary-type-conversion=fully-dynamic-layout-map "
         "analysis-heuristic=top-down|analysis-heuristic=bottom-up-from-terminators",
         "Turns tensors into memrefs, in place where it can"),
    PASS("buffer-hoisting", BUFFERS, ONE_SHOT, NULL, "Moves allocations out of branches"),
    PASS("buffer-loop-hoisting", BUFFERS, ONE_SHOT, NULL, "Moves allocations out of loops"),
    PASS("promote-buffers-to-stack", BUFFERS, ONE_SHOT, "max-alloc-size-in-bytes=16 max-rank-of-allocated-memref=3", "Turns small allocations into stack memory"),
    PASS("drop-equivalent-buffer-results", BUFFERS, NULL, NULL, "Removes results that are a function's own arguments"),
    PASS("expand-realloc", BUFFERS, ONE_SHOT, NULL, "Spells out memref.realloc"),
    PASS("fold-memref-alias-ops", ANY, NULL, NULL, "Folds views into loads and stores"),
    PASS("flatten-memref", DEALLOCATED, NULL, NULL, "Makes each access one of rank 1"),
    PASS("normalize-memrefs", DEALLOCATED, NULL, NULL, "Moves layouts into the indices of accesses"),
    PASS("memref-expand", DEALLOCATED, ONE_SHOT, NULL, "Spells out memref.reshape"),
    PASS("expand-strided-metadata", DEALLOCATED, NULL, NULL, "Spells out the offsets and strides of views"),
    PASS("convert-linalg-to-loops", TO_LOOPS, ONE_SHOT, NULL, "Lowers linalg to scf.for"),
    PASS(TO_PARALLEL, TO_LOOPS, ONE_SHOT, NULL, "Lowers linalg to scf.parallel"),
    PASS(TO_AFFINE, TO_LOOPS, ONE_SHOT, NULL, "Lowers linalg to affine.for"),
    PASS_ON(CHAINS, "scf-parallel-loop-fusion", LOOPS, TO_PARALLEL, NULL, "Fuses neighbouring parallel loops"),
    PASS("scf-parallel-loop-tiling", LOOPS, TO_PARALLEL, "!parallel-loop-tile-sizes=2,3,2,2|parallel-loop-tile-sizes=1,2|parallel-loop-tile-sizes=4 no-min-max-bounds", "Tiles parallel loops"),
    PASS("test-scf-parallel-loop-collapsing", LOOPS, TO_PARALLEL, "!collapsed-indices-0=0,1", "Gives a parallel loop one counter for two"),
    PASS("scf-parallel-loop-specialization", LOOPS, "scf-parallel-loop-tiling", NULL, "Copies a parallel loop for its usual bounds"),
    PASS_ON(LOOP_NESTS, "affine-scalrep", LOOPS, TO_AFFINE, NULL, "Forwards stores to loads"),
    PASS_ON(LOOP_NESTS, "affine-loop-invariant-code-motion", LOOPS, TO_AFFINE, NULL, "Moves ops, loads and stores out of affine loops"),
    PASS_ON(LOOP_NESTS, "affine-loop-unroll", LOOPS, TO_AFFINE, "unroll-factor=2|unroll-factor=3|unroll-full cleanup-unroll unroll-up-to-factor", "Unrolls affine loops"),
    PASS_ON(LOOP_NESTS, "affine-loop-fusion", LOOPS, NULL, "mode=producer|mode=sibling <fusion-maximal >maximal", "Fuses affine loop nests"),
    PASS_ON(LOOP_NESTS, "affine-loop-tile", LOOPS, NULL, "!tile-size=2|tile-size=3 separate", "Tiles affine loop nests"),
    PASS_ON(LOOP_NESTS, "affine-loop-coalescing", STRUCTURED, NULL, NULL, "Turns a nest of scf or affine loops into one loop"),
    PASS_ON(LOOP_NESTS, "affine-loop-normalize", LOOPS, NULL, "promote-single-iter", "Makes affine loops count from 0 by 1"),
    PASS_ON(LOOP_NESTS, "affine-loop-unroll-jam", LOOPS, TO_AFFINE, "unroll-jam-factor=2|unroll-jam-factor=3", "Unrolls outer loops into inner ones"),
    PASS_ON(LOOP_NESTS, "affine-parallelize", LOOPS, TO_AFFINE, "parallel-reductions max-nested=1", "Makes loops with independent rounds parallel"),
    PASS_ON(LOOP_NESTS, "affine-super-vectorize", LOOPS, NULL, "!virtual-vector-size=2|virtual-vector-size=4 vectorize-reductions", "Vectorizes affine loops"),
    PASS_ON(LOOP_NESTS, "affine-data-copy-generate", LOOPS, NULL, "!generate-dma=false !fast-mem-space=0", "Copies what a loop uses to a buffer of its own"),
    PASS_ON(LOOP_NESTS, "affine-pipeline-data-transfer", LOOPS, "affine-data-copy-generate", NULL, "Overlaps those copies with the work"),
    PASS_ON(LOOP_NESTS, "affine-raise-from-memref", LOOPS, NULL, NULL, "Makes loads and stores affine"),
    PASS_ON(INDEX_MAPS, "affine-simplify-structures", STRUCTURED, NULL, NULL, "Simplifies maps and sets"),
    PASS_ON(LOOP_NESTS, "affine-simplify-min-max", STRUCTURED, NULL, NULL, "Decides affine.min and affine.max by bounds"),
    PASS_ON(LOOP_NESTS, "affine-expand-index-ops", DEALLOCATED, "affine-loop-coalescing", NULL, "Spells out delinearize_index in arith"),
    PASS_ON(LOOP_NESTS, "affine-expand-index-ops-as-affine", DEALLOCATED, "affine-loop-coalescing", NULL, "Spells it out in affine maps"),
    PASS_ON(LOOP_NESTS, "lower-affine", DEALLOCATED, NULL, NULL, "Lowers affine to scf, arith and memref"),
    PASS(FREE_ALL, DEALLOCATE, ONE_SHOT, "private-function-dynamic-ownership", "Frees each allocation once, after its last use"),
    PASS(OWNERSHIP, DEALLOCATE, ONE_SHOT, "private-function-dynamic-ownership", "The first step of that, without its simplifications"),
    PASS("optimize-allocation-liveness", DEALLOCATED, FREE_ALL, NULL, "Frees allocations earlier"),
    PASS("buffer-deallocation-simplification", DEALLOCATED, OWNERSHIP, NULL, "Drops the checks for aliases that analysis decides"),
    PASS("bufferization-lower-deallocations", DEALLOCATED, OWNERSHIP, NULL, "Spells out conditional deallocations"),
    PASS("convert-bufferization-to-memref", DEALLOCATED, OWNERSHIP, NULL, "Does so too, and lowers clones"),
    PASS("convert-scf-to-cf", TO_BLOCKS, "convert-linalg-to-loops", NULL, "Lowers scf to branches"),
    PASS("lift-cf-to-scf", BLOCKS, "convert-scf-to-cf", NULL, "Finds scf in branches"),
    PASS("llvm-request-c-wrappers", BLOCKS, NULL, NULL, "Asks for an interface to C for each function"),
    PASS("set-llvm-module-datalayout", BLOCKS, NULL, NULL, "States the module's data layout"),
    // Its strategies with LLVM's matrix intrinsics are right only if LLVM is told to take rows first.
    PASS("convert-vector-to-llvm", TO_LLVM, NULL, "force-32bit-vector-indices=false|reassociate-fp-reductions >vector-contract-lowering=outerproduct|vector-contract-lowering=parallelarith >vector-transpose-lowering=shuffle1d", "Lowers vector to the LLVM dialect"),
    PASS("finalize-memref-to-llvm", TO_LLVM, NULL, "use-aligned-alloc", "Lowers memref to it"),
    PASS_ON(ROUNDING, "convert-math-to-llvm", TO_LLVM, NULL, NULL, "Lowers math to it"),
    PASS("convert-arith-to-llvm", TO_LLVM, NULL, NULL, "Lowers arith to it"),
    PASS("convert-index-to-llvm", TO_LLVM, NULL, NULL, "Lowers index to it"),
    PASS("convert-complex-to-llvm", TO_LLVM, "convert-complex-to-standard", NULL, "Lowers complex to it"),
    PASS("convert-ub-to-llvm", TO_LLVM, NULL, NULL, "Lowers poison to it"),
    PASS("convert-func-to-llvm", TO_LLVM, NULL, NULL, "Lowers functions and calls to it"),
    PASS("convert-cf-to-llvm", TO_LLVM, "convert-func-to-llvm", NULL, "Lowers branches to it"),
    PASS("convert-to-llvm", ALL_TO_LLVM, NULL, NULL, "Lowers all that it can to it"),
    PASS("reconcile-unrealized-casts", LLVM, NULL, NULL, "Removes the casts between the steps of a lowering"),
    PASS("llvm-legalize-for-export", LLVM, NULL, NULL, "Splits the edges that LLVM IR cannot hold"),
    PASS("llvm-add-comdats", LLVM, NULL, NULL, "Gives functions that may be merged a comdat"),
    PASS("ensure-debug-info-scope-on-llvm-func", LLVM, NULL, NULL, "Gives each function a scope for debuggers"),
};

// More upstream passes that neither load code nor write files, whatever their options.
static const char other_harmless_passes[] =
    // Its calls are right only for a lowering that passes complex numbers as C does.
    "convert-complex-to-libm "
    // These change the signature of @main.
    "arith-emulate-wide-int memref-emulate-wide-int "
    "buffer-deallocation finalizing-bufferize func-bufferize scf-bufferize "
    "test-affine-loop-unswitch test-commutativity-utils test-compose-subview test-constant-fold "
    "test-control-flow-sink test-loop-unrolling test-pass-crash test-pass-create-invalid-ir "
    "test-pass-failure test-wrap-scf-while-loop-in-zero-trip-check";

// Those of the pool that run on functions only. Others are found by asking the tool.
static const char function_passes[] =
    "affine-data-copy-generate affine-loop-coalescing affine-loop-invariant-code-motion "
    "affine-loop-normalize affine-loop-tile affine-loop-unroll affine-loop-unroll-jam "
    "affine-parallelize affine-raise-from-memref affine-scalrep affine-simplify-min-max "
    "affine-simplify-structures affine-super-vectorize arith-int-narrowing buffer-hoisting "
    "buffer-loop-hoisting linalg-detensorize lower-vector-multi-reduction "
    "optimize-allocation-liveness promote-buffers-to-stack affine-pipeline-data-transfer lower-vector-mask "
    "tosa-infer-shapes tosa-layerwise-constant-fold tosa-make-broadcastable tosa-optional-decompositions "
    "tosa-reduce-transposes tosa-convert-integer-type-to-signless tosa-to-linalg tosa-to-linalg-named "
    "lower-vector-to-from-elements-to-shuffle-tree llvm-request-c-wrappers";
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
