// hang in transform-interpreter
// the tool has not finished after 1 s of CPU time
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter{entry-point=vector_reduction_to_contract})'

module {
  func.func @main(%0: tensor<1xi32>) -> (tensor<1xi64>) {
    %1 = arith.constant dense<0> : vector<1xi64>
    %2 = vector.transpose %1, [0] : vector<1xi64> to vector<1xi64>
    %3 = arith.constant dense<1> : vector<1xi64>
    %4 = arith.shli %2, %3 : vector<1xi64>
    %5 = tensor.empty() : tensor<1xi64>
    %6 = arith.constant 0 : index
    %7 = vector.transfer_write %4, %5[%6] {in_bounds = [true]} : vector<1xi64>, tensor<1xi64>
    return %7 : tensor<1xi64>
  }
  module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @vector_reduction_to_contract(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            transform.apply_patterns to %op {
              transform.apply_patterns.vector.reduction_to_contract
            } : !transform.any_op
          }
        }
      }
      transform.yield
    }
  }
}
