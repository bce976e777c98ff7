// crash in affine-loop-coalescing
// the tool ends with SIGSEGV
// 0  libLLVM.so.19.1 0x00007f0eb90b73c6 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// 1  libLLVM.so.19.1 0x00007f0eb90b5070 llvm::sys::RunSignalHandlers() + 80
// 2  libLLVM.so.19.1 0x00007f0eb90b7a8b
// 3  libc.so.6       0x00007f0eb7c5a050
// 4  mlir-opt-19     0x00005640904609d1
// 5  mlir-opt-19     0x000056409193c0e0 mlir::RewriterBase::replaceOp(mlir::Operation*, mlir::ValueRange) + 112
// 6  mlir-opt-19     0x000056409080ebef mlir::coalesceLoops(mlir::RewriterBase&, llvm::MutableArrayRef<mlir::scf::ForOp>) + 4159
// 7  mlir-opt-19     0x000056409080f4df mlir::coalescePerfectlyNestedSCFForLoops(mlir::scf::ForOp) + 1855
// 8  mlir-opt-19     0x000056408f34d809 void mlir::detail::walk<mlir::ForwardIterator>(mlir::Operation*, llvm::function_ref<void (mlir::Operation*)>, mlir::WalkOrder) + 41
// 9  mlir-opt-19     0x000056408f34d8a9 void mlir::detail::walk<mlir::ForwardIterator>(mlir::Operation*, llvm::function_ref<void (mlir::Operation*)>, mlir::WalkOrder) + 201
// 10 mlir-opt-19     0x000056408f352b3d
// 11 mlir-opt-19     0x00005640917e2f4f mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 639
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-coalescing))'

module {
  func.func @main(%0: i64, %1: i1, %2: i1, %3: i64, %4: i64, %5: i64) {
    %6 = arith.index_cast %0 : i64 to index
    %7 = arith.index_cast %4 : i64 to index
    %8 = arith.index_cast %5 : i64 to index
    %9, %10 = scf.for %14 = %8 to %8 step %7 iter_args(%12 = %3, %13 = %2) -> (i64, i1) {
      %15, %16 = scf.for %20 = %8 to %6 step %7 iter_args(%18 = %12, %19 = %13) -> (i64, i1) {
        scf.yield %18, %1 : i64, i1
      }
      scf.yield %15, %16 : i64, i1
    }
    return
  }
}
