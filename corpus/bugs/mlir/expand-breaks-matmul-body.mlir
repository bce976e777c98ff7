// invalid-ir in arith-expand
// expected add/mul op in the body
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(arith-expand{include-bf16})'

module {
  func.func @main() {
    return
  }
  func.func private @fn_main.2(%0: tensor<1x1xbf16>) {
    %1 = tensor.empty() : tensor<1x1xf32>
    %2 = arith.constant 0.0 : f32
    %3 = linalg.fill ins(%2 : f32) outs(%1 : tensor<1x1xf32>) -> tensor<1x1xf32>
    %4 = linalg.matmul ins(%0, %0 : tensor<1x1xbf16>, tensor<1x1xbf16>) outs(%3 : tensor<1x1xf32>) -> tensor<1x1xf32>
    return
  }
}
