// invalid-ir in affine-loop-coalescing
// 'arith.muli' op requires the same type for all operands and results
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-coalescing))'

module {
  func.func @main(%0: i64, %1: i8, %2: i8, %3: i8, %4: i64, %5: i64) {
    %6 = arith.index_cast %0 : i64 to index
    %7 = arith.index_cast %4 : i64 to index
    %8 = arith.index_cast %5 : i64 to index
    scf.for %9 = %3 to %2 step %1 : i8 {
      scf.for %11 = %7 to %6 step %8 {
        scf.yield
      }
      scf.yield
    }
    return
  }
}
