// crash in expand-strided-metadata
// the tool ends with SIGSEGV
// 0  libLLVM.so.21.1 0x00007fd1ece8075d llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 61
// 1  libLLVM.so.21.1 0x00007fd1ece7d720
// 2  libc.so.6       0x00007fd1ebc5b050
// 3  libMLIR.so.21.1 0x00007fd1faef62f7 mlir::IntegerAttr::getValue() const + 7
// 4  libMLIR.so.21.1 0x00007fd1fac0034a mlir::dispatchIndexOpFoldResults(llvm::ArrayRef<mlir::OpFoldResult>, llvm::SmallVectorImpl<mlir::Value>&, llvm::SmallVectorImpl<long>&) + 106
// 5  libMLIR.so.21.1 0x00007fd1f9a7d529 mlir::memref::ReinterpretCastOp::build(mlir::OpBuilder&, mlir::OperationState&, mlir::MemRefType, mlir::Value, mlir::OpFoldResult, llvm::ArrayRef<mlir::OpFoldResu
// 6  libMLIR.so.21.1 0x00007fd1f9adf198
// 7  libMLIR.so.21.1 0x00007fd1fb09a072 mlir::PatternApplicator::matchAndRewrite(mlir::Operation*, mlir::PatternRewriter&, llvm::function_ref<bool (mlir::Pattern const&)>, llvm::function_ref<void (mlir:
// 8  libMLIR.so.21.1 0x00007fd1fb3e56b3
// 9  libMLIR.so.21.1 0x00007fd1fb3e712f mlir::applyPatternsGreedily(mlir::Region&, mlir::FrozenRewritePatternSet const&, mlir::GreedyRewriteConfig, bool*) + 1519
// 10 libMLIR.so.21.1 0x00007fd1f9ada7a2
// 11 libMLIR.so.21.1 0x00007fd1fb04e66e mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 1070
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter{entry-point=flatten},one-shot-bufferize,expand-strided-metadata)'

module {
  func.func @main(%0: i32, %1: i64) -> (tensor<?x?xi32>) {
    %2 = arith.index_cast %1 : i64 to index
    %3 = tensor.empty(%2, %2) : tensor<?x?xi32>
    %4 = linalg.fill ins(%0 : i32) outs(%3 : tensor<?x?xi32>) -> tensor<?x?xi32>
    return %4 : tensor<?x?xi32>
  }
  module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @flatten(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match ops{["linalg.fill", "linalg.copy", "linalg.map"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            transform.structured.flatten_elementwise %op : (!transform.any_op) -> !transform.any_op
          }
        }
      }
      transform.yield
    }
  }
}
