// crash in affine-loop-coalescing
// the tool ends with SIGSEGV
// 0  libLLVM.so.21.1 0x00007f2c2988075d llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 61
// 1  libLLVM.so.21.1 0x00007f2c2987d720
// 2  libc.so.6       0x00007f2c2865b050
// 3  libc.so.6       0x00007f2c28771189
// 4  libMLIR.so.21.1 0x00007f2c378f631a mlir::IntegerAttr::getValue() const + 42
// 5  libMLIR.so.21.1 0x00007f2c34dc3440 mlir::getValueOrCreateConstantIntOp(mlir::OpBuilder&, mlir::Location, mlir::OpFoldResult) + 80
// 6  libMLIR.so.21.1 0x00007f2c36b436fe mlir::coalesceLoops(mlir::RewriterBase&, llvm::MutableArrayRef<mlir::scf::ForOp>) + 606
// 7  libMLIR.so.21.1 0x00007f2c36b459c0 mlir::coalescePerfectlyNestedSCFForLoops(mlir::scf::ForOp) + 2048
// 8  libMLIR.so.21.1 0x00007f2c34b6be75
// 9  libMLIR.so.21.1 0x00007f2c34b6bee2
// 10 libMLIR.so.21.1 0x00007f2c34b6bf53
// 11 libMLIR.so.21.1 0x00007f2c37a4e66e mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 1070
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-coalescing))'

module {
  func.func @main(%0: i64) {
    %1 = arith.index_cast %0 : i64 to index
    %2 = arith.constant 0 : index
    scf.for %4 = %2 to %1 step %2 {
      scf.for %6 = %2 to %2 step %2 {
        scf.yield
      }
      scf.yield
    }
    return
  }
}
