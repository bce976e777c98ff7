// crash in linalg-fuse-elementwise-ops
// the tool ends with SIGSEGV
// 0  libLLVM.so.19.1 0x00007f4be14b73c6 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// 1  libLLVM.so.19.1 0x00007f4be14b5070 llvm::sys::RunSignalHandlers() + 80
// 2  libLLVM.so.19.1 0x00007f4be14b7a8b
// 3  libc.so.6       0x00007f4be005b050
// 4  mlir-opt-19     0x0000564a5e6b1c2b
// 5  mlir-opt-19     0x0000564a5f19e6ef
// 6  mlir-opt-19     0x0000564a60d262ad
// 7  mlir-opt-19     0x0000564a60d23b26 mlir::PatternApplicator::matchAndRewrite(mlir::Operation*, mlir::PatternRewriter&, llvm::function_ref<bool (mlir::Pattern const&)>, llvm::function_ref<void (mlir:
// 8  mlir-opt-19     0x0000564a60aa25d5
// 9  mlir-opt-19     0x0000564a60aa06e4 mlir::applyPatternsAndFoldGreedily(mlir::Region&, mlir::FrozenRewritePatternSet const&, mlir::GreedyRewriteConfig, bool*) + 1428
// 10 mlir-opt-19     0x0000564a5eee7c5e
// 11 mlir-opt-19     0x0000564a60a3df4f mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 639
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(linalg-fuse-elementwise-ops)'

module {
  func.func @main() {
    return
  }
  func.func private @fn_main.3() {
    %0 = arith.constant dense<0.0> : tensor<f32>
    %1 = tensor.empty() : tensor<f32>
    %2 = linalg.copy ins(%0 : tensor<f32>) outs(%1 : tensor<f32>) -> tensor<f32>
    %3 = tensor.extract %2[] : tensor<f32>
    return
  }
}
