// crash in remove-dead-values
// the tool ends with SIGSEGV
// 0  libLLVM.so.19.1 0x00007fe3e9eb73c6 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// 1  libLLVM.so.19.1 0x00007fe3e9eb5070 llvm::sys::RunSignalHandlers() + 80
// 2  libLLVM.so.19.1 0x00007fe3e9eb7a8b
// 3  libc.so.6       0x00007fe3e8a5a050
// 4  mlir-opt-19     0x000055ad4869aba7
// 5  mlir-opt-19     0x000055ad4884bae4
// 6  mlir-opt-19     0x000055ad4a8d3504 mlir::isMemoryEffectFree(mlir::Operation*) + 164
// 7  mlir-opt-19     0x000055ad4a59fc13
// 8  mlir-opt-19     0x000055ad480dc8a9 void mlir::detail::walk<mlir::ForwardIterator>(mlir::Operation*, llvm::function_ref<void (mlir::Operation*)>, mlir::WalkOrder) + 201
// 9  mlir-opt-19     0x000055ad480dc8a9 void mlir::detail::walk<mlir::ForwardIterator>(mlir::Operation*, llvm::function_ref<void (mlir::Operation*)>, mlir::WalkOrder) + 201
// 10 mlir-opt-19     0x000055ad4a59f5ab
// 11 mlir-opt-19     0x000055ad4a571f4f mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 639
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(remove-dead-values)'

module {
  func.func @main(%0: tensor<1x1xf64>, %1: tensor<1x1xf64>) {
    %2 = tensor.empty() : tensor<1x1xf64>
    %6 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%1, %0 : tensor<1x1xf64>, tensor<1x1xf64>) outs(%2 : tensor<1x1xf64>) {
    ^bb0(%4: f64, %5: f64, %3: f64):
      %7 = arith.subf %4, %5 : f64
      linalg.yield %7 : f64
    } -> tensor<1x1xf64>
    return
  }
}
