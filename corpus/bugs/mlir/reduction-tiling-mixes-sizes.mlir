// invalid-ir in transform-interpreter
// 'linalg.reduce' op init dimensions [-9223372036854775808] doesn't match input dimensions after reduction [4]
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter{entry-point=tile_and_peel_4_3},transform-interpreter{entry-point=tile_reduction_2_1})'

module {
  func.func @main(%0: tensor<1x1xi64>) {
    %1 = arith.constant 0 : i64
    %2 = tensor.empty() : tensor<1xi64>
    %3 = linalg.fill ins(%1 : i64) outs(%2 : tensor<1xi64>) -> tensor<1xi64>
    %4 = linalg.reduce ins(%0 : tensor<1x1xi64>) outs(%3 : tensor<1xi64>) dimensions = [1] (%5: i64, %6: i64) {
      %7 = arith.addi %6, %5 : i64
      linalg.yield %7 : i64
    }
    return
  }
  module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @tile_and_peel_4_3(%root: !transform.any_op {transform.readonly}) {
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
              %tiled, %loop1, %loop2 = transform.structured.tile_using_for %op tile_sizes [4, 3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
              %for = transform.cast %loop1 : !transform.any_op to !transform.op<"scf.for">
              transform.loop.peel %for  : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
            }
          }
        }
      }
      transform.yield
    }
    transform.named_sequence @tile_reduction_2_1(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            %parallel = transform.match.structured %op : (!transform.any_op) -> !transform.param<i64> {
            ^bb0(%it: !transform.any_op):
              %sizes = transform.match.structured.dim %it[except(1)] {parallel} : (!transform.any_op) -> !transform.param<i64>
              transform.match.structured.yield %sizes : !transform.param<i64>
            }
            transform.sequence %op, %parallel : !transform.any_op, !transform.param<i64> failures(propagate) {
            ^bb0(%parallel_op: !transform.any_op, %parallel_kept: !transform.param<i64>):
              %reduces = transform.match.structured %op : (!transform.any_op) -> !transform.param<i64> {
              ^bb0(%it: !transform.any_op):
                transform.match.structured.body %it {reduction_position = 0} : !transform.any_op
                %sizes = transform.match.structured.dim %it[1] {reduction} : (!transform.any_op) -> !transform.param<i64>
                transform.match.structured.yield %sizes : !transform.param<i64>
              }
              transform.sequence %op, %reduces : !transform.any_op, !transform.param<i64> failures(propagate) {
              ^bb0(%reduces_op: !transform.any_op, %reduces_kept: !transform.param<i64>):
                %result = transform.get_result %op[0] : (!transform.any_op) -> !transform.any_value
                transform.sequence %op, %result : !transform.any_op, !transform.any_value failures(propagate) {
                ^bb0(%result_op: !transform.any_op, %result_kept: !transform.any_value):
                  transform.structured.tile_reduction_using_for %op by tile_sizes = [0, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
                }
              }
            }
          }
        }
      }
      transform.yield
    }
  }
}
