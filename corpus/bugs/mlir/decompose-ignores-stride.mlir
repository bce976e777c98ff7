// invalid-ir in transform-interpreter
// expected type to be 'tensor<1x2x2x1xf32>' or a rank-reduced version. (size mismatch) 
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter{entry-point=decompose})'

module {
  func.func @main() {
    return
  }
  func.func private @fn_main.8() {
    %0 = arith.constant dense<0.0> : tensor<1x2x2x1xf32>
    %1 = tensor.empty() : tensor<1x2x2x1xf32>
    %2 = linalg.sub ins(%0, %0 : tensor<1x2x2x1xf32>, tensor<1x2x2x1xf32>) outs(%1 : tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
    %3 = arith.constant dense<0.0> : tensor<1x2x1x1xf32>
    %4 = arith.constant 0.0 : f32
    %5 = tensor.empty() : tensor<1x1x1x1xf64>
    %6 = arith.constant 0.0 : f64
    %7 = linalg.fill ins(%6 : f64) outs(%5 : tensor<1x1x1x1xf64>) -> tensor<1x1x1x1xf64>
    %8 = linalg.conv_2d_nchw_fchw {dilations = dense<[1, 1]> : tensor<2xi64>, strides = dense<[3, 1]> : tensor<2xi64>} ins(%2, %3 : tensor<1x2x2x1xf32>, tensor<1x2x1x1xf32>) outs(%7 : tensor<1x1x1x1xf64>) -> tensor<1x1x1x1xf64>
    return
  }
  module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @decompose(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            transform.structured.decompose %op : (!transform.any_op) -> !transform.any_op
          }
        }
      }
      transform.yield
    }
  }
}
