// invalid-ir in transform-interpreter
// expected mixed offsets rank to match mixed sizes rank (1 vs 2) so the rank of the result type is well-formed.
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter{entry-point=tile_reduction_threads_2_0})'

module {
  func.func @main(%0: tensor<1x1xf32>) {
    %1 = arith.constant -0.0 : f32
    %2 = tensor.empty() : tensor<1xf32>
    %3 = linalg.fill ins(%1 : f32) outs(%2 : tensor<1xf32>) -> tensor<1xf32>
    %4 = linalg.reduce ins(%0 : tensor<1x1xf32>) outs(%3 : tensor<1xf32>) dimensions = [0] (%5: f32, %6: f32) {
      %7 = arith.addf %6, %5 : f32
      linalg.yield %7 : f32
    }
    return
  }
  module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @tile_reduction_threads_2_0(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            %parallel = transform.match.structured %op : (!transform.any_op) -> !transform.param<i64> {
            ^bb0(%it: !transform.any_op):
              %sizes = transform.match.structured.dim %it[except(0)] {parallel} : (!transform.any_op) -> !transform.param<i64>
              transform.match.structured.yield %sizes : !transform.param<i64>
            }
            transform.sequence %op, %parallel : !transform.any_op, !transform.param<i64> failures(propagate) {
            ^bb0(%parallel_op: !transform.any_op, %parallel_kept: !transform.param<i64>):
              %reduces = transform.match.structured %op : (!transform.any_op) -> !transform.param<i64> {
              ^bb0(%it: !transform.any_op):
                transform.match.structured.body %it {reduction_position = 0} : !transform.any_op
                %sizes = transform.match.structured.dim %it[0] {reduction} : (!transform.any_op) -> !transform.param<i64>
                transform.match.structured.yield %sizes : !transform.param<i64>
              }
              transform.sequence %op, %reduces : !transform.any_op, !transform.param<i64> failures(propagate) {
              ^bb0(%reduces_op: !transform.any_op, %reduces_kept: !transform.param<i64>):
                %result = transform.get_result %op[0] : (!transform.any_op) -> !transform.any_value
                transform.sequence %op, %result : !transform.any_op, !transform.any_value failures(propagate) {
                ^bb0(%result_op: !transform.any_op, %result_kept: !transform.any_value):
                  transform.structured.tile_reduction_using_forall %op by num_threads = [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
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
