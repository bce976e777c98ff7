// crash in affine-loop-fusion
// the tool ends with SIGSEGV
// 0  libLLVM.so.21.1 0x00007f5a0ea8075d llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 61
// 1  libLLVM.so.21.1 0x00007f5a0ea7d720
// 2  libc.so.6       0x00007f5a0d85b050
// 3  libMLIR.so.21.1 0x00007f5a19cccbc4 mlir::affine::MemRefDependenceGraph::Node::getStoreOpCount(mlir::Value) const + 244
// 4  libMLIR.so.21.1 0x00007f5a19d6d56c
// 5  libMLIR.so.21.1 0x00007f5a19cc852a mlir::affine::MemRefDependenceGraph::forEachMemRefEdge(llvm::ArrayRef<mlir::affine::MemRefDependenceGraph::Edge>, std::function<void (mlir::affine::MemRefDependen
// 6  libMLIR.so.21.1 0x00007f5a19cceb00 mlir::affine::MemRefDependenceGraph::forEachMemRefInputEdge(unsigned int, std::function<void (mlir::affine::MemRefDependenceGraph::Edge)> const&) + 96
// 7  libMLIR.so.21.1 0x00007f5a19d78b62
// 8  libMLIR.so.21.1 0x00007f5a19d7a525
// 9  libMLIR.so.21.1 0x00007f5a19d7ae52
// 10 libMLIR.so.21.1 0x00007f5a1cc4e66e mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 1070
// version: LLVM version 21.1.8

// RUN: env GLIBC_TUNABLES=glibc.malloc.perturb=165:glibc.malloc.tcache_count=0 mlir-opt %s --pass-pipeline='builtin.module(convert-linalg-to-affine-loops,affine-loop-fusion{maximal})'

module {
  func.func @main(%0: i32, %1: f64, %2: tensor<1xi32>, %3: memref<4x3xf64>, %4: i64) {
    %5 = arith.index_cast %0 : i32 to index
    %6 = arith.index_cast %4 : i64 to index
    %7 = memref.alloca() : memref<4x3xf64>
    linalg.fill ins(%1 : f64) outs(%7 : memref<4x3xf64>)
    affine.for %9 = 2 to %5 step 2 {
      affine.prefetch %7[%9, %9], read, locality<3>, data : memref<4x3xf64>
      %10 = affine.load %7[%9, %9] : memref<4x3xf64>
      memref.store %10, %3[%6, %9] : memref<4x3xf64>
      affine.yield
    }
    %11 = arith.constant -0.0 : f64
    %12 = memref.alloc() : memref<3xf64>
    linalg.fill ins(%11 : f64) outs(%12 : memref<3xf64>)
    linalg.reduce ins(%3 : memref<4x3xf64>) outs(%12 : memref<3xf64>) dimensions = [0] (%13: f64, %14: f64) {
      %15 = arith.addf %14, %13 : f64
      linalg.yield %15 : f64
    }
    return
  }
}
