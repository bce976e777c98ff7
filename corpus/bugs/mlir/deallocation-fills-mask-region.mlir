// cause: 21. The pass puts its own ops in the region of a vector.mask, which holds one.
// invalid-ir in ownership-based-buffer-deallocation
// 'vector.mask' op expects only one operation to mask
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter{entry-point=vectorize_tiles_3_1},one-shot-bufferize,ownership-based-buffer-deallocation)'

module {
  func.func @main(%0: tensor<1x1xf32>) {
    %1 = tensor.empty() : tensor<1x1xf32>
    %2 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%0, %0, %0 : tensor<1x1xf32>, tensor<1x1xf32>, tensor<1x1xf32>) outs(%1 : tensor<1x1xf32>) {
    ^bb0(%3: f32, %4: f32, %5: f32, %6: f32):
      %7 = math.fma %3, %4, %5 : f32
      linalg.yield %7 : f32
    } -> tensor<1x1xf32>
    return
  }
  module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @vectorize_tiles_3_1(%root: !transform.any_op {transform.readonly}) {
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
              %tiled, %loop1, %loop2 = transform.structured.tile_using_for %op tile_sizes [3, 1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
              transform.structured.vectorize %tiled vector_sizes [3, 1] : !transform.any_op
            }
          }
        }
      }
      transform.yield
    }
  }
}
