// cause: 19. affine-data-copy-generate walks a copy nest that it has erased, with a memref of rank 0.
// crash in affine-data-copy-generate
// the tool ends with SIGSEGV
// 0  libLLVM.so.19.1 0x00007f5303eb73c6 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// 1  libLLVM.so.19.1 0x00007f5303eb5070 llvm::sys::RunSignalHandlers() + 80
// 2  libLLVM.so.19.1 0x00007f5303eb7a8b
// 3  libc.so.6       0x00007f5302a5b050
// 4  mlir-opt-19     0x0000561cdb2d4dd0 mlir::ForwardIterator::makeIterable(mlir::Operation&) + 0
// 5  mlir-opt-19     0x0000561cd8cd6816 void mlir::detail::walk<mlir::ForwardIterator>(mlir::Operation*, llvm::function_ref<void (mlir::Operation*)>, mlir::WalkOrder) + 54
// 6  mlir-opt-19     0x0000561cd8cd3329
// 7  mlir-opt-19     0x0000561cdb16bf4f mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 639
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-linalg-to-affine-loops,func.func(affine-data-copy-generate{generate-dma=false fast-mem-space=0}))'

module {
  func.func @main(%0: memref<1xf32>) {
    %1 = arith.constant -0.0 : f32
    %2 = memref.alloc() : memref<f32>
    linalg.fill ins(%1 : f32) outs(%2 : memref<f32>)
    linalg.reduce ins(%0 : memref<1xf32>) outs(%2 : memref<f32>) dimensions = [0] (%3: f32, %4: f32) {
      %5 = arith.addf %4, %3 : f32
      linalg.yield %5 : f32
    }
    %6 = memref.load %2[] : memref<f32>
    return
  }
}
