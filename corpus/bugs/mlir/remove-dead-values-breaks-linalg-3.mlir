// cause: 19. A block argument of a linalg body is removed (probably remove-dead-values-breaks-linalg).
// crash in remove-dead-values
// the tool ends with SIGSEGV
// 0  libLLVM.so.19.1 0x00007f3e9a4b73c6 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// 1  libLLVM.so.19.1 0x00007f3e9a4b5070 llvm::sys::RunSignalHandlers() + 80
// 2  libLLVM.so.19.1 0x00007f3e9a4b7a8b
// 3  libc.so.6       0x00007f3e9905b050
// 4  mlir-opt-19     0x0000557a8be2bba7
// 5  mlir-opt-19     0x0000557a8c0545c4
// 6  mlir-opt-19     0x0000557a8e064504 mlir::isMemoryEffectFree(mlir::Operation*) + 164
// 7  mlir-opt-19     0x0000557a8dd30c13
// 8  mlir-opt-19     0x0000557a8b86d8a9 void mlir::detail::walk<mlir::ForwardIterator>(mlir::Operation*, llvm::function_ref<void (mlir::Operation*)>, mlir::WalkOrder) + 201
// 9  mlir-opt-19     0x0000557a8b86d8a9 void mlir::detail::walk<mlir::ForwardIterator>(mlir::Operation*, llvm::function_ref<void (mlir::Operation*)>, mlir::WalkOrder) + 201
// 10 mlir-opt-19     0x0000557a8dd305ab
// 11 mlir-opt-19     0x0000557a8dd02f4f mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 639
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(remove-dead-values)'

module {
  func.func @main(%0: tensor<1xf32>) {
    %1 = tensor.empty() : tensor<1xf32>
    %2 = linalg.transpose ins(%0 : tensor<1xf32>) outs(%1 : tensor<1xf32>) permutation = [0]
    return
  }
}
