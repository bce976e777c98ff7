// invalid-ir in one-shot-bufferize
// 'memref.global' op type should be static shaped memref, but got 'memref<?x?x?xf32>'
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(tosa-to-arith,one-shot-bufferize)'

module {
  func.func @main(%0: tensor<1xi32>, %1: tensor<?x?x?xf32>) {
    %2 = arith.constant 0.0 : f32
    %3 = "tosa.const"() {values = dense<0.0> : tensor<1x1x1xf32>} : () -> tensor<1x1x1xf32>
    %4 = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
    %5 = "tosa.mul"(%1, %3, %4) {} : (tensor<?x?x?xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<?x?x?xf32>
    return
  }
}
