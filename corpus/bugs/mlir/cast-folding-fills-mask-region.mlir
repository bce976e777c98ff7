// cause: 19. FoldTensorCastProducerOp puts a tensor.cast in the region of a vector.mask.
// invalid-ir in canonicalize
// 'vector.mask' op expects only one operation to mask
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter{entry-point=vectorize_tiles_4},canonicalize)'

module {
  func.func @main(%0: f32) -> (tensor<?xf32>) {
    %1 = arith.constant 1 : index
    %2 = tensor.empty(%1) : tensor<?xf32>
    %3 = linalg.fill ins(%0 : f32) outs(%2 : tensor<?xf32>) -> tensor<?xf32>
    return %3 : tensor<?xf32>
  }
  module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @vectorize_tiles_4(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            %exist = transform.match.structured %op : (!transform.any_op) -> !transform.param<i64> {
            ^bb0(%it: !transform.any_op):
              %sizes = transform.match.structured.dim %it[0] : (!transform.any_op) -> !transform.param<i64>
              transform.match.structured.yield %sizes : !transform.param<i64>
            }
            transform.sequence %op, %exist : !transform.any_op, !transform.param<i64> failures(propagate) {
            ^bb0(%exist_op: !transform.any_op, %exist_kept: !transform.param<i64>):
              %tiled, %loop1 = transform.structured.tile_using_for %op tile_sizes [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
              transform.structured.vectorize %tiled vector_sizes [4] : !transform.any_op
            }
          }
        }
      }
      transform.yield
    }
  }
}
