// invalid-ir in transform-interpreter
// 'linalg.matmul' op unexpected result less than 0 at expression #0 in (d0, d1, d2) -> (d0, d1)
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter{entry-point=pad_4_0})'

module {
  func.func @main(%0: tensor<1x1xi8>) {
    %1 = arith.constant dense<0> : tensor<1x1xi8>
    %2 = tensor.empty() : tensor<1x1xi8>
    %3 = arith.constant 0 : i8
    %4 = linalg.fill ins(%3 : i8) outs(%2 : tensor<1x1xi8>) -> tensor<1x1xi8>
    %5 = linalg.matmul ins(%1, %0 : tensor<1x1xi8>, tensor<1x1xi8>) outs(%4 : tensor<1x1xi8>) -> tensor<1x1xi8>
    return
  }
  module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @pad_4_0(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match ops{["linalg.matmul", "linalg.matmul_transpose_a", "linalg.matmul_transpose_b"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            %result = transform.get_result %op[0] : (!transform.any_op) -> !transform.any_value
            transform.sequence %op, %result : !transform.any_op, !transform.any_value failures(propagate) {
            ^bb0(%result_op: !transform.any_op, %result_kept: !transform.any_value):
              transform.structured.pad %op pad_to_multiple_of [4] {padding_dimensions = [0]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
            }
          }
        }
      }
      transform.yield
    }
  }
}
