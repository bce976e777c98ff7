// invalid-ir in affine-data-copy-generate
// operand #0 does not dominate this use
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize,convert-linalg-to-affine-loops,func.func(affine-loop-unroll{cleanup-unroll unroll-up-to-factor}),func.func(affine-data-copy-generate))'

module {
  func.func @main() {
    return
  }
  func.func private @fn_main.3() -> (tensor<1xf32>) {
    %0 = arith.constant dense<0> : tensor<1xi32>
    %1 = tensor.empty() : tensor<1xi32>
    %2 = linalg.copy ins(%0 : tensor<1xi32>) outs(%1 : tensor<1xi32>) -> tensor<1xi32>
    %3 = arith.constant dense<0.0> : tensor<1xf32>
    %4 = arith.constant 0.0 : f32
    %5 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%3 : tensor<1xf32>) {
    ^bb0(%6: f32):
      %7 = arith.addf %6, %4 : f32
      linalg.yield %7 : f32
    } -> tensor<1xf32>
    return %5 : tensor<1xf32>
  }
}
