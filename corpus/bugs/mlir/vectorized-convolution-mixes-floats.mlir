// invalid-ir in transform-interpreter
// 'vector.outerproduct' op failed to verify that lhs operand and result have same element type
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter{entry-point=vectorize})'

module {
  func.func @main(%0: tensor<1x1x1xf32>, %1: tensor<1x1x1xf32>, %2: tensor<1xi32>) -> (tensor<1x1x1xf64>) {
    %3 = arith.constant 0.0 : f32
    %4 = arith.constant 0.0 : f64
    %5 = tensor.collapse_shape %0 [[0, 1, 2]] : tensor<1x1x1xf32> into tensor<1xf32>
    %6 = tensor.collapse_shape %1 [[0, 1, 2]] : tensor<1x1x1xf32> into tensor<1xf32>
    %7 = tensor.empty() : tensor<1xf64>
    %8 = linalg.fill ins(%4 : f64) outs(%7 : tensor<1xf64>) -> tensor<1xf64>
    %9 = linalg.conv_1d ins(%5, %6 : tensor<1xf32>, tensor<1xf32>) outs(%8 : tensor<1xf64>) -> tensor<1xf64>
    %10 = tensor.expand_shape %9 [[0, 1, 2]] output_shape [1, 1, 1] : tensor<1xf64> into tensor<1x1x1xf64>
    return %10 : tensor<1x1x1xf64>
  }
  module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @vectorize(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            transform.structured.vectorize_children_and_apply_patterns %op : (!transform.any_op) -> !transform.any_op
          }
        }
      }
      transform.yield
    }
  }
}
