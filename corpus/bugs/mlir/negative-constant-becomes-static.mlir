// invalid-ir in fold-tensor-subset-ops
// expected offsets to be non-negative, but got -1
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(linalg-fold-unit-extent-dims{use-rank-reducing-slices},fold-tensor-subset-ops)'

module {
  func.func @main(%0: tensor<1xf32>, %1: tensor<1xf32>, %2: tensor<1xf32>) -> (tensor<1xf32>) {
    %3 = arith.constant -1 : index
    %4 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%2 : tensor<1xf32>) outs(%0 : tensor<1xf32>) {
    ^bb0(%5: f32, %6: f32):
      %7 = arith.maximumf %6, %5 : f32
      linalg.yield %7 : f32
    } -> tensor<1xf32>
    %8 = tensor.insert_slice %4 into %1[%3] [1] [1] : tensor<1xf32> into tensor<1xf32>
    return %8 : tensor<1xf32>
  }
}
