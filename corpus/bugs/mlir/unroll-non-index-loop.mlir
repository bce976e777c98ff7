// invalid-ir in transform-interpreter
// 'scf.for' op failed to verify that all of {lowerBound, upperBound, step} have same type
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter{entry-point=unroll_2_0})'

module {
  func.func @main() {
    return
  }
  func.func private @fn_main.2() {
    %0 = arith.constant dense<0.0> : tensor<1xf32>
    %1 = tensor.cast %0 : tensor<1xf32> to tensor<?xf32>
    %2 = arith.constant 1 : i32
    %3 = scf.for %4 = %2 to %2 step %2 iter_args(%5 = %1) -> (tensor<?xf32>) : i32 {
      %6 = tensor.cast %0 : tensor<1xf32> to tensor<?xf32>
      scf.yield %6 : tensor<?xf32>
    }
    return
  }
  module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @unroll_2_0(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match ops{["scf.for", "affine.for"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            %loops = transform.structured.match ops{["scf.for", "affine.for"]} in %op : (!transform.any_op) -> !transform.any_op
            %only = transform.split_handle %loops : (!transform.any_op) -> !transform.any_op
            %same = transform.get_parent_op %only : (!transform.any_op) -> !transform.any_op
            transform.sequence %op, %same : !transform.any_op, !transform.any_op failures(propagate) {
            ^bb0(%same_op: !transform.any_op, %same_kept: !transform.any_op):
              transform.loop.unroll %op {factor = 2} : !transform.any_op
            }
          }
        }
      }
      transform.yield
    }
  }
}
