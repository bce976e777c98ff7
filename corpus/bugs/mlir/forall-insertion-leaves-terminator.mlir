// invalid-ir in canonicalize
// expected ParallelCombiningOpInterface parent, got:
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter{entry-point=tile_forall_4_3},canonicalize)'

module {
  func.func @main(%0: i64, %1: tensor<6xf32>) -> (tensor<1x?x?xf32>) {
    %2 = arith.index_cast %0 : i64 to index
    %3 = arith.constant 2 : index
    %4 = arith.constant 1 : index
    %5 = tensor.from_elements %4, %2, %3 : tensor<3xindex>
    %6 = tensor.reshape %1(%5) : (tensor<6xf32>, tensor<3xindex>) -> tensor<1x?x?xf32>
    %7 = arith.constant 1 : index
    %8 = tensor.dim %6, %7 : tensor<1x?x?xf32>
    %9 = arith.constant 2 : index
    %10 = tensor.dim %6, %9 : tensor<1x?x?xf32>
    %11 = tensor.empty(%8, %10) : tensor<1x?x?xf32>
    %12 = linalg.transpose ins(%6 : tensor<1x?x?xf32>) outs(%11 : tensor<1x?x?xf32>) permutation = [0, 1, 2]
    return %12 : tensor<1x?x?xf32>
  }
  module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @tile_forall_4_3(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            %parallel = transform.match.structured %op : (!transform.any_op) -> !transform.param<i64> {
            ^bb0(%it: !transform.any_op):
              %sizes = transform.match.structured.dim %it[0, 1] {parallel} : (!transform.any_op) -> !transform.param<i64>
              transform.match.structured.yield %sizes : !transform.param<i64>
            }
            transform.sequence %op, %parallel : !transform.any_op, !transform.param<i64> failures(propagate) {
            ^bb0(%parallel_op: !transform.any_op, %parallel_kept: !transform.param<i64>):
              transform.structured.tile_using_forall %op tile_sizes [4, 3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
            }
          }
        }
      }
      transform.yield
    }
  }
}
