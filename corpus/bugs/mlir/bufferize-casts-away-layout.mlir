// invalid-ir in one-shot-bufferize
// 'memref.cast' op operand type 'memref<1x1xi1, strided<[2, 1], offset: ?>>' and result type 'memref<1x1xi1>' are cast incompatible
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map})'

module {
  func.func @main(%0: i64, %1: i64, %2: tensor<1x2xi1>) {
    %3 = arith.index_cast %0 : i64 to index
    %4 = arith.index_cast %1 : i64 to index
    %5 = tensor.extract_slice %2[%4, %3] [1, 1] [1, 1] : tensor<1x2xi1> to tensor<1x1xi1>
    func.call @fn_f2(%5) : (tensor<1x1xi1>) -> ()
    return
  }
  func.func private @fn_f2(%0: tensor<1x1xi1>) {
    return
  }
}
