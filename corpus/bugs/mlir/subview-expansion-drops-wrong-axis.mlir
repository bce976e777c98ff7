// invalid-ir in expand-strided-metadata
// expected result type with size = 2 instead of 1 in dim = 0
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(expand-strided-metadata)'

module {
  func.func @main(%0: i64) {
    %1 = arith.index_cast %0 : i64 to index
    %2 = func.call @fn_f1() : () -> (memref<1x2x1xi64, strided<[?, ?, ?], offset: ?>>)
    %3 = memref.subview %2[0, 0, %1] [1, 2, 1] [1, 1, 1] : memref<1x2x1xi64, strided<[?, ?, ?], offset: ?>> to memref<1x2xi64, strided<[?, ?], offset: ?>>
    %4 = memref.alloc() : memref<1x2xi64>
    memref.copy %3, %4 : memref<1x2xi64, strided<[?, ?], offset: ?>> to memref<1x2xi64>
    %5 = "bufferization.to_tensor"(%4) <{restrict, writable}> : (memref<1x2xi64>) -> tensor<1x2xi64>
    return
  }
  func.func private @fn_f1() -> (memref<1x2x1xi64, strided<[?, ?, ?], offset: ?>>) {
    %0 = arith.constant 0 : i64
    %1 = memref.alloc() : memref<1x2x1xi64>
    linalg.fill ins(%0 : i64) outs(%1 : memref<1x2x1xi64>)
    %2 = memref.cast %1 : memref<1x2x1xi64> to memref<1x2x1xi64, strided<[?, ?, ?], offset: ?>>
    return %2 : memref<1x2x1xi64, strided<[?, ?, ?], offset: ?>>
  }
}
