// invalid-ir in transform-interpreter
// 'vector.mask' op expects only one operation to mask
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize,transform-interpreter{entry-point=vector_rank_reducing_subview_patterns})'

module {
  func.func @main(%0: tensor<1xi32>) {
    return
  }
  func.func private @fn_f1() -> (tensor<1xf32>) {
    %0 = arith.constant dense<0.0> : vector<1xf32>
    %1 = tensor.empty() : tensor<1xf32>
    %2 = arith.constant 0 : index
    %3 = vector.constant_mask [1] : vector<1xi1>
    %4 = arith.constant dense<true> : vector<1xi1>
    %5 = arith.xori %3, %4 : vector<1xi1>
    %6 = vector.mask %3 { vector.transfer_write %0, %1[%2] {in_bounds = [true]} : vector<1xf32>, tensor<1xf32> } : vector<1xi1> -> tensor<1xf32>
    %7 = vector.mask %5 { vector.transfer_write %0, %6[%2] {in_bounds = [true]} : vector<1xf32>, tensor<1xf32> } : vector<1xi1> -> tensor<1xf32>
    return %7 : tensor<1xf32>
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
