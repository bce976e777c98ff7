// crash in loop-invariant-subset-hoisting
// the tool ends with SIGSEGV
// 0  libLLVM.so.19.1 0x00007f06a08b73c6 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// 1  libLLVM.so.19.1 0x00007f06a08b5070 llvm::sys::RunSignalHandlers() + 80
// 2  libLLVM.so.19.1 0x00007f06a08b7a8b
// 3  libc.so.6       0x00007f069f85a050
// 4  mlir-opt-19     0x000055fc37310a5d
// 5  mlir-opt-19     0x000055fc3731016a mlir::hoistLoopInvariantSubsets(mlir::RewriterBase&, mlir::LoopLikeOpInterface) + 522
// 6  mlir-opt-19     0x000055fc34e0d8a9 void mlir::detail::walk<mlir::ForwardIterator>(mlir::Operation*, llvm::function_ref<void (mlir::Operation*)>, mlir::WalkOrder) + 201
// 7  mlir-opt-19     0x000055fc34e0d8a9 void mlir::detail::walk<mlir::ForwardIterator>(mlir::Operation*, llvm::function_ref<void (mlir::Operation*)>, mlir::WalkOrder) + 201
// 8  mlir-opt-19     0x000055fc372c8a9c
// 9  mlir-opt-19     0x000055fc372a2f4f mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 639
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(loop-invariant-subset-hoisting)'

module {
  func.func @main(%0: i64, %1: i64, %2: i64, %3: tensor<1xi64>, %4: memref<1xi64>) {
    %5 = arith.index_cast %0 : i64 to index
    %6 = arith.index_cast %1 : i64 to index
    %7 = arith.index_cast %2 : i64 to index
    %8 = memref.cast %4 : memref<1xi64> to memref<1xi64, strided<[?], offset: ?>>
    // The pass reads before the start of an op, so whether one loop crashes it depends on the heap.
    %r0 = scf.for %12 = %7 to %6 step %5 iter_args(%11 = %8) -> (memref<1xi64, strided<[?], offset: ?>>) {
      bufferization.materialize_in_destination %3 in writable %11 : (tensor<1xi64>, memref<1xi64, strided<[?], offset: ?>>) -> ()
      %13 = memref.cast %4 : memref<1xi64> to memref<1xi64, strided<[?], offset: ?>>
      scf.yield %13 : memref<1xi64, strided<[?], offset: ?>>
    }
    %r1 = scf.for %12 = %7 to %6 step %5 iter_args(%11 = %8) -> (memref<1xi64, strided<[?], offset: ?>>) {
      bufferization.materialize_in_destination %3 in writable %11 : (tensor<1xi64>, memref<1xi64, strided<[?], offset: ?>>) -> ()
      %13 = memref.cast %4 : memref<1xi64> to memref<1xi64, strided<[?], offset: ?>>
      scf.yield %13 : memref<1xi64, strided<[?], offset: ?>>
    }
    %r2 = scf.for %12 = %7 to %6 step %5 iter_args(%11 = %8) -> (memref<1xi64, strided<[?], offset: ?>>) {
      bufferization.materialize_in_destination %3 in writable %11 : (tensor<1xi64>, memref<1xi64, strided<[?], offset: ?>>) -> ()
      %13 = memref.cast %4 : memref<1xi64> to memref<1xi64, strided<[?], offset: ?>>
      scf.yield %13 : memref<1xi64, strided<[?], offset: ?>>
    }
    %r3 = scf.for %12 = %7 to %6 step %5 iter_args(%11 = %8) -> (memref<1xi64, strided<[?], offset: ?>>) {
      bufferization.materialize_in_destination %3 in writable %11 : (tensor<1xi64>, memref<1xi64, strided<[?], offset: ?>>) -> ()
      %13 = memref.cast %4 : memref<1xi64> to memref<1xi64, strided<[?], offset: ?>>
      scf.yield %13 : memref<1xi64, strided<[?], offset: ?>>
    }
    %r4 = scf.for %12 = %7 to %6 step %5 iter_args(%11 = %8) -> (memref<1xi64, strided<[?], offset: ?>>) {
      bufferization.materialize_in_destination %3 in writable %11 : (tensor<1xi64>, memref<1xi64, strided<[?], offset: ?>>) -> ()
      %13 = memref.cast %4 : memref<1xi64> to memref<1xi64, strided<[?], offset: ?>>
      scf.yield %13 : memref<1xi64, strided<[?], offset: ?>>
    }
    %r5 = scf.for %12 = %7 to %6 step %5 iter_args(%11 = %8) -> (memref<1xi64, strided<[?], offset: ?>>) {
      bufferization.materialize_in_destination %3 in writable %11 : (tensor<1xi64>, memref<1xi64, strided<[?], offset: ?>>) -> ()
      %13 = memref.cast %4 : memref<1xi64> to memref<1xi64, strided<[?], offset: ?>>
      scf.yield %13 : memref<1xi64, strided<[?], offset: ?>>
    }
    %r6 = scf.for %12 = %7 to %6 step %5 iter_args(%11 = %8) -> (memref<1xi64, strided<[?], offset: ?>>) {
      bufferization.materialize_in_destination %3 in writable %11 : (tensor<1xi64>, memref<1xi64, strided<[?], offset: ?>>) -> ()
      %13 = memref.cast %4 : memref<1xi64> to memref<1xi64, strided<[?], offset: ?>>
      scf.yield %13 : memref<1xi64, strided<[?], offset: ?>>
    }
    %r7 = scf.for %12 = %7 to %6 step %5 iter_args(%11 = %8) -> (memref<1xi64, strided<[?], offset: ?>>) {
      bufferization.materialize_in_destination %3 in writable %11 : (tensor<1xi64>, memref<1xi64, strided<[?], offset: ?>>) -> ()
      %13 = memref.cast %4 : memref<1xi64> to memref<1xi64, strided<[?], offset: ?>>
      scf.yield %13 : memref<1xi64, strided<[?], offset: ?>>
    }
    return
  }
}
