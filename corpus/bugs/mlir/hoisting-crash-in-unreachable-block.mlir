// crash in buffer-hoisting
// the tool ends with SIGSEGV
// 0  libLLVM.so.19.1 0x00007f4aea6b73c6 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// 1  libLLVM.so.19.1 0x00007f4aea6b5070 llvm::sys::RunSignalHandlers() + 80
// 2  libLLVM.so.19.1 0x00007f4aea6b7a8b
// 3  libc.so.6       0x00007f4ae925b050
// 4  mlir-opt-19     0x000055a610b2f820 llvm::DominatorTreeBase<mlir::Block, false>::findNearestCommonDominator(mlir::Block*, mlir::Block*) const + 304
// 5  mlir-opt-19     0x000055a60e8caf97
// 6  mlir-opt-19     0x000055a60e8cada6 mlir::Block* mlir::bufferization::findCommonDominator<mlir::DominanceInfo>(mlir::Value, llvm::SmallPtrSet<mlir::Value, 16u> const&, mlir::DominanceInfo const&) + 
// 7  mlir-opt-19     0x000055a60e8cb302
// 8  mlir-opt-19     0x000055a610a1ef4f mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 639
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize{top-down=false region-simplify=disabled},one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops analysis-heuristic=top-down},func.func(buffer-hoisting))'

module {
  func.func @main(%0: tensor<1xbf16>, %1: tensor<1xbf16>) {
    %2 = arith.constant false
    cf.br ^b0
  ^b0:
    cf.cond_br %2, ^b1, ^b2(%1 : tensor<1xbf16>)
  ^b1:
    %3 = tensor.empty() : tensor<1xbf16>
    %4 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%0 : tensor<1xbf16>) outs(%3 : tensor<1xbf16>) {
    ^bb0(%5: bf16, %6: bf16):
      %7 = math.sqrt %5 : bf16
      linalg.yield %7 : bf16
    } -> tensor<1xbf16>
    cf.br ^b2(%4 : tensor<1xbf16>)
  ^b2(%8: tensor<1xbf16>):
    return
  }
}
