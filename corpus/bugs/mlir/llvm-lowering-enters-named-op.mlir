// invalid-ir in convert-to-llvm
// expected add/mul op in the body
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-to-llvm)'

module {
  func.func @main(%0: tensor<1x1xf32>) {
    %1 = tensor.empty() : tensor<1x1xf32>
    %2 = arith.constant 0.0 : f32
    %3 = linalg.fill ins(%2 : f32) outs(%1 : tensor<1x1xf32>) -> tensor<1x1xf32>
    %4 = linalg.matmul ins(%0, %0 : tensor<1x1xf32>, tensor<1x1xf32>) outs(%3 : tensor<1x1xf32>) -> tensor<1x1xf32>
    return
  }
}
