// invalid-ir in transform-interpreter
// 'tensor.expand_shape' op expected number of static shape dims to be equal to the output rank (3) but found 0 inputs instead
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter{entry-point=flatten})'

module {
  func.func @main(%0: f32, %1: i64, %2: i64, %3: i64) {
    %4 = arith.index_cast %1 : i64 to index
    %5 = arith.index_cast %2 : i64 to index
    %6 = arith.index_cast %3 : i64 to index
    %7 = tensor.empty(%6, %5, %4) : tensor<?x?x?xf32>
    %8 = linalg.fill ins(%0 : f32) outs(%7 : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
    return
  }
  module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @flatten(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match ops{["linalg.fill", "linalg.copy", "linalg.map"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            transform.structured.flatten_elementwise %op : (!transform.any_op) -> !transform.any_op
          }
        }
      }
      transform.yield
    }
  }
}
