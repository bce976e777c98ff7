// invalid-ir in transform-interpreter
// expected sizes to be non-negative, but got -1
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter{entry-point=tile_and_promote_4_4})'

module {
  func.func @main() {
    return
  }
  func.func private @fn_main.2(%0: f64, %1: tensor<?x?x?x?x?x?x?x?xf64>) {
    %2 = arith.constant 0 : index
    %3 = arith.constant 2 : index
    %4 = tensor.dim %1, %3 : tensor<?x?x?x?x?x?x?x?xf64>
    %5 = arith.constant -1 : index
    %6 = memref.alloc(%2, %2, %4, %4, %5, %5, %5, %5) : memref<?x?x?x?x?x?x?x?xf64>
    linalg.fill ins(%0 : f64) outs(%6 : memref<?x?x?x?x?x?x?x?xf64>)
    return
  }
  module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @tile_and_promote_4_4(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            %exist = transform.match.structured %op : (!transform.any_op) -> !transform.param<i64> {
            ^bb0(%it: !transform.any_op):
              %sizes = transform.match.structured.dim %it[0, 1] : (!transform.any_op) -> !transform.param<i64>
              transform.match.structured.yield %sizes : !transform.param<i64>
            }
            transform.sequence %op, %exist : !transform.any_op, !transform.param<i64> failures(propagate) {
            ^bb0(%exist_op: !transform.any_op, %exist_kept: !transform.param<i64>):
              %tiled, %loop1, %loop2 = transform.structured.tile_using_for %op tile_sizes [4, 4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
              transform.structured.promote %tiled : (!transform.any_op) -> !transform.any_op
            }
          }
        }
      }
      transform.yield
    }
  }
}
