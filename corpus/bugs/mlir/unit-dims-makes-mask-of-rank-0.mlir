// invalid-ir in transform-interpreter
// 'vector.create_mask' op must specify exactly one operand for 0-D create_mask
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize,transform-interpreter{entry-point=vector_rank_reducing_subview_patterns})'

module {
  func.func @main(%0: tensor<1xi32>) {
    return
  }
  func.func private @fn_main.2() -> (tensor<1xi32>) {
    %0 = arith.constant dense<0> : vector<1xi32>
    %1 = tensor.empty() : tensor<1xi32>
    %2 = arith.constant 0 : index
    %3 = arith.constant 1 : index
    %4 = vector.create_mask %3 : vector<1xi1>
    %5 = arith.constant dense<true> : vector<1xi1>
    %6 = arith.xori %4, %5 : vector<1xi1>
    %7 = vector.transfer_write %0, %1[%2], %4 {in_bounds = [true]} : vector<1xi32>, tensor<1xi32>
    %8 = vector.transfer_write %0, %7[%2], %6 {in_bounds = [true]} : vector<1xi32>, tensor<1xi32>
    return %8 : tensor<1xi32>
  }
  module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @vector_rank_reducing_subview_patterns(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            transform.apply_patterns to %op {
              transform.apply_patterns.vector.rank_reducing_subview_patterns
            } : !transform.any_op
          }
        }
      }
      transform.yield
    }
  }
}
