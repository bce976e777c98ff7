// crash in transform-interpreter
// the tool ends with SIGSEGV
// 0  libLLVM.so.21.1 0x00007f725d48075d llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 61
// 1  libLLVM.so.21.1 0x00007f725d47d720
// 2  libc.so.6       0x00007f725c25b050
// 3  libMLIR.so.21.1 0x00007f726b4eacad mlir::MemRefLayoutAttrInterface::getStridesAndOffset(llvm::ArrayRef<long>, llvm::SmallVectorImpl<long>&, long&) const + 29
// 4  libMLIR.so.21.1 0x00007f726b5346e8 mlir::MemRefType::getStridesAndOffset(llvm::SmallVectorImpl<long>&, long&) const + 56
// 5  libMLIR.so.21.1 0x00007f726b373b36 mlir::vector::splitFullAndPartialTransfer(mlir::RewriterBase&, mlir::VectorTransferOpInterface, mlir::vector::VectorTransformsOptions, mlir::scf::IfOp*) + 5334
// 6  libMLIR.so.21.1 0x00007f726b699b4a mlir::PatternApplicator::matchAndRewrite(mlir::Operation*, mlir::PatternRewriter&, llvm::function_ref<bool (mlir::Pattern const&)>, llvm::function_ref<void (mlir:
// 7  libMLIR.so.21.1 0x00007f726b9e56b3
// 8  libMLIR.so.21.1 0x00007f726b9e712f mlir::applyPatternsGreedily(mlir::Region&, mlir::FrozenRewritePatternSet const&, mlir::GreedyRewriteConfig, bool*) + 1519
// 9  libMLIR.so.21.1 0x00007f726b186d9d mlir::transform::ApplyPatternsOp::applyToOne(mlir::transform::TransformRewriter&, mlir::Operation*, mlir::transform::ApplyToEachResultList&, mlir::transform::Tran
// 10 libMLIR.so.21.1 0x00007f726b11df23 mlir::DiagnosedSilenceableFailure mlir::transform::detail::applyTransformToEach<mlir::transform::ApplyPatternsOp, llvm::iterator_range<llvm::filter_iterator_impl<
// 11 libMLIR.so.21.1 0x00007f726b11e56b mlir::transform::TransformEachOpTrait<mlir::transform::ApplyPatternsOp>::apply(mlir::transform::TransformRewriter&, mlir::transform::TransformResults&, mlir::tran
// 12 libMLIR.so.21.1 0x00007f726b11eaaf
// 13 libMLIR.so.21.1 0x00007f726b0f7bfc mlir::transform::TransformState::applyTransform(mlir::transform::TransformOpInterface) + 1084
// 14 libMLIR.so.21.1 0x00007f726b17a95d
// 15 libMLIR.so.21.1 0x00007f726b198de2 mlir::transform::SequenceOp::apply(mlir::transform::TransformRewriter&, mlir::transform::TransformResults&, mlir::transform::TransformState&) + 370
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter{entry-point=vectorize_each},transform-interpreter{entry-point=vector_split_transfer_full_partial})'

module {
  func.func @main(%0: i64, %1: tensor<4xi32>, %2: i32) -> (tensor<?xi32>) {
    %3 = arith.constant 4 : index
    %4 = tensor.empty(%3) : tensor<?xi32>
    %5 = linalg.fill ins(%2 : i32) outs(%4 : tensor<?xi32>) -> tensor<?xi32>
    %6 = tensor.empty() : tensor<4xi32>
    %7 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%1, %5 : tensor<4xi32>, tensor<?xi32>) outs(%6 : tensor<4xi32>) {
    ^bb0(%8: i32, %9: i32, %10: i32):
      %11 = arith.shrui %8, %9 : i32
      linalg.yield %11 : i32
    } -> tensor<4xi32>
    %12 = tensor.cast %7 : tensor<4xi32> to tensor<?xi32>
    return %12 : tensor<?xi32>
  }
  module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @vectorize_each(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            transform.structured.vectorize %op : !transform.any_op
          }
        }
      }
      transform.yield
    }
    transform.named_sequence @vector_split_transfer_full_partial(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            transform.apply_patterns to %op {
              transform.apply_patterns.vector.split_transfer_full_partial
            } : !transform.any_op
          }
        }
      }
      transform.yield
    }
  }
}
