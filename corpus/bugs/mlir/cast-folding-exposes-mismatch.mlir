// invalid-ir in canonicalize
// 'linalg.generic' op inferred input/output operand #1 has shape's dimension #0 to be 3, but found 2
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)'

module {
  func.func @main() {
    return
  }
  func.func private @fn_main.5() -> (tensor<2x2xf32>) {
    %0 = arith.constant dense<0.0> : tensor<3x2xf32>
    %1 = tensor.cast %0 : tensor<3x2xf32> to tensor<?x?xf32>
    %2 = arith.constant dense<0.0> : tensor<2x2xf32>
    %3 = tensor.empty() : tensor<2x2xf32>
    %4 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%1, %2 : tensor<?x?xf32>, tensor<2x2xf32>) outs(%3 : tensor<2x2xf32>) {
    ^bb0(%5: f32, %6: f32, %7: f32):
      %8 = arith.addf %5, %6 : f32
      linalg.yield %8 : f32
    } -> tensor<2x2xf32>
    return %4 : tensor<2x2xf32>
  }
}
