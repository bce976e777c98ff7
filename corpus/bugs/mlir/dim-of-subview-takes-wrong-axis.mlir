// invalid-ir in canonicalize
// 'memref.copy' op requires the same shape for all operands
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)'

module {
  func.func @main(%0: tensor<1x3x1x3x1xf64>, %1: i64) {
    %2 = arith.index_cast %1 : i64 to index
    %3 = tensor.cast %0 : tensor<1x3x1x3x1xf64> to tensor<?x3x?x3x?xf64>
    %4 = arith.constant 0 : index
    %5 = tensor.dim %3, %4 : tensor<?x3x?x3x?xf64>
    %6 = arith.constant 2 : index
    %7 = tensor.dim %3, %6 : tensor<?x3x?x3x?xf64>
    %8 = arith.constant 4 : index
    %9 = tensor.dim %3, %8 : tensor<?x3x?x3x?xf64>
    %10 = memref.alloc(%5, %7, %9) : memref<?x3x?x3x?xf64>
    bufferization.materialize_in_destination %3 in writable %10 : (tensor<?x3x?x3x?xf64>, memref<?x3x?x3x?xf64>) -> ()
    %11 = arith.constant 0 : index
    %12 = memref.dim %10, %11 : memref<?x3x?x3x?xf64>
    %13 = arith.constant 4 : index
    %14 = memref.dim %10, %13 : memref<?x3x?x3x?xf64>
    %15 = memref.subview %10[0, 0, %2, 0, 0] [%12, 3, 1, 3, %14] [1, 1, 1, 1, 1] : memref<?x3x?x3x?xf64> to memref<?x3x3x?xf64, strided<[?, ?, ?, 1], offset: ?>>
    %16 = arith.constant 0 : index
    %17 = memref.dim %15, %16 : memref<?x3x3x?xf64, strided<[?, ?, ?, 1], offset: ?>>
    %18 = arith.constant 3 : index
    %19 = memref.dim %15, %18 : memref<?x3x3x?xf64, strided<[?, ?, ?, 1], offset: ?>>
    %20 = memref.alloc(%17, %19) : memref<?x3x3x?xf64>
    memref.copy %15, %20 : memref<?x3x3x?xf64, strided<[?, ?, ?, 1], offset: ?>> to memref<?x3x3x?xf64>
    %21 = memref.collapse_shape %20 [[0, 1, 2, 3]] : memref<?x3x3x?xf64> into memref<?xf64>
    %22 = memref.cast %21 : memref<?xf64> to memref<9xf64>
    return
  }
}
