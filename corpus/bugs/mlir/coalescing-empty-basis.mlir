// invalid-ir in affine-loop-coalescing
// 'affine.delinearize_index' op no basis element may be statically non-positive
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-coalescing))'

module {
  func.func @main(%0: i64, %1: tensor<1x5xi8>, %2: memref<1x5xi32>, %3: memref<1x5xi32>, %4: i8, %5: memref<1x5xi32>, %6: i64, %7: i64, %8: i64) {
    %9 = arith.index_cast %6 : i64 to index
    %10 = arith.index_cast %7 : i64 to index
    %11 = arith.index_cast %8 : i64 to index
    %12 = arith.constant 2 : i8
    %13 = arith.constant 0 : index
    %14 = arith.constant 0 : index
    %15 = memref.cast %5 : memref<1x5xi32> to memref<1x5xi32, strided<[?, ?], offset: ?>>
    %16 = memref.cast %2 : memref<1x5xi32> to memref<1x5xi32, strided<[?, ?], offset: ?>>
    %17, %18, %19 = scf.for %24 = %13 to %14 step %11 iter_args(%21 = %15, %22 = %16, %23 = %12) -> (memref<1x5xi32, strided<[?, ?], offset: ?>>, memref<1x5xi32, strided<[?, ?], offset: ?>>, i8) {
      %25, %26, %27 = scf.for %32 = %10 to %9 step %11 iter_args(%29 = %21, %30 = %22, %31 = %23) -> (memref<1x5xi32, strided<[?, ?], offset: ?>>, memref<1x5xi32, strided<[?, ?], offset: ?>>, i8) {
        scf.yield %29, %30, %4 : memref<1x5xi32, strided<[?, ?], offset: ?>>, memref<1x5xi32, strided<[?, ?], offset: ?>>, i8
      }
      scf.yield %25, %26, %27 : memref<1x5xi32, strided<[?, ?], offset: ?>>, memref<1x5xi32, strided<[?, ?], offset: ?>>, i8
    }
    return
  }
}
