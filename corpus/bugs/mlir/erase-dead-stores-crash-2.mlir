// invalid-ir in transform-interpreter
// 'scf.for' op expects a non-empty block
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=fully-dynamic-layout-map analysis-heuristic=top-down},transform-interpreter{entry-point=erase_dead_stores})'

module {
  func.func @main(%0: i64, %1: i64, %2: i64) {
    %3 = arith.index_cast %0 : i64 to index
    %4 = arith.index_cast %1 : i64 to index
    %5 = arith.index_cast %2 : i64 to index
    %6 = arith.constant dense<0> : tensor<1xi64>
    %7 = scf.for %10 = %4 to %5 step %3 iter_args(%9 = %6) -> (tensor<1xi64>) {
      %11 = tensor.empty() : tensor<1xi64>
      scf.yield %11 : tensor<1xi64>
    }
    return
  }
  module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @erase_dead_stores(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            transform.memref.erase_dead_alloc_and_stores %op : (!transform.any_op) -> ()
          }
        }
      }
      transform.yield
    }
  }
}
