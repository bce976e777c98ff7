// invalid-ir in transform-interpreter
// 'linalg.transpose' op dim(result, 0) = 2 doesn't match dim(input, permutation[0]) = 1
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter{entry-point=linalg_decompose_pack_unpack})'

module {
  func.func @main(%0: f32, %1: tensor<1xi32>, %2: tensor<2x1xf32>) -> (tensor<2x1xf32>) {
    %3 = tensor.empty() : tensor<1x1x2xf32>
    %4 = linalg.pack %2 inner_dims_pos = [0] inner_tiles = [2] into %3 : tensor<2x1xf32> -> tensor<1x1x2xf32>
    %5 = tensor.empty() : tensor<1x1x2xf32>
    %6 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%4 : tensor<1x1x2xf32>) outs(%5 : tensor<1x1x2xf32>) {
    ^bb0(%7: f32, %8: f32):
      %9 = arith.divf %7, %0 : f32
      linalg.yield %9 : f32
    } -> tensor<1x1x2xf32>
    %10 = tensor.empty() : tensor<2x1xf32>
    %11 = linalg.unpack %6 inner_dims_pos = [0] inner_tiles = [2] into %10 : tensor<1x1x2xf32> -> tensor<2x1xf32>
    return %11 : tensor<2x1xf32>
  }
  module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @linalg_decompose_pack_unpack(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            transform.apply_patterns to %op {
              transform.apply_patterns.linalg.decompose_pack_unpack
            } : !transform.any_op
          }
        }
      }
      transform.yield
    }
  }
}
