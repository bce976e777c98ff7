// invalid-ir in math-uplift-to-fma
// type of return operand 0 ('tensor<1xf32>') doesn't match function result type ('tensor<2xf32>') in function @main
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(math-uplift-to-fma)'

module {
  func.func @main(%0: tensor<1xf32>, %1: tensor<2xf32>, %2: tensor<1xi32>) -> (tensor<2xf32>) {
    %3 = arith.constant false
    %4 = "tosa.const"() {values = dense<false> : tensor<1xi1>} : () -> tensor<1xi1>
    %5 = "tosa.select"(%4, %1, %0) {} : (tensor<1xi1>, tensor<2xf32>, tensor<1xf32>) -> tensor<2xf32>
    return %5 : tensor<2xf32>
  }
}
