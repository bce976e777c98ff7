// hang in one-shot-bufferize
// the tool has not finished after 1 s of CPU time
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-elementwise-to-linalg,transform-interpreter{entry-point=tile_and_peel_2_4_2},one-shot-bufferize)'

module {
  func.func @main(%0: tensor<1x1x1xi8>, %1: tensor<1x1x1xi8>, %2: tensor<1x1x1xi8>, %3: tensor<1xi32>, %4: i8) {
    %5 = arith.constant dense<-1> : tensor<1x1x1xi8>
    %6 = arith.xori %1, %5 : tensor<1x1x1xi8>
    %7 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} outs(%6 : tensor<1x1x1xi8>) {
    ^bb0(%8: i8):
      %9 = arith.andi %8, %4 : i8
      linalg.yield %9 : i8
    } -> tensor<1x1x1xi8>
    %10 = arith.minsi %7, %2 : tensor<1x1x1xi8>
    %11 = arith.addi %10, %7 : tensor<1x1x1xi8>
    %12 = arith.divsi %11, %0 : tensor<1x1x1xi8>
    %13 = math.ctpop %12 : tensor<1x1x1xi8>
    return
  }
  module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @tile_and_peel_2_4_2(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            %exist = transform.match.structured %op : (!transform.any_op) -> !transform.param<i64> {
            ^bb0(%it: !transform.any_op):
              %sizes = transform.match.structured.dim %it[0, 1, 2] : (!transform.any_op) -> !transform.param<i64>
              transform.match.structured.yield %sizes : !transform.param<i64>
            }
            transform.sequence %op, %exist : !transform.any_op, !transform.param<i64> failures(propagate) {
            ^bb0(%exist_op: !transform.any_op, %exist_kept: !transform.param<i64>):
              %tiled, %loop1, %loop2, %loop3 = transform.structured.tile_using_for %op tile_sizes [2, 4, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
              %for = transform.cast %loop1 : !transform.any_op to !transform.op<"scf.for">
              transform.loop.peel %for  : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
            }
          }
        }
      }
      transform.yield
    }
  }
}
