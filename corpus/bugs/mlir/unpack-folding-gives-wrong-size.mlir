// invalid-ir in canonicalize
// expected type to be 'tensor<5xf32>' or a rank-reduced version. (size mismatch) 
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter{entry-point=tensor_fold_into_pack_and_unpack},canonicalize)'

module {
  func.func @main(%0: tensor<1xi32>, %1: tensor<7xf32>, %2: tensor<12xf32>) -> (tensor<12xf32>) {
    %3 = tensor.empty() : tensor<12x1xf32>
    %4 = tensor.pack %2 outer_dims_perm = [0] inner_dims_pos = [0] inner_tiles = [1] into %3 : tensor<12xf32> -> tensor<12x1xf32>
    %5 = tensor.empty() : tensor<12xf32>
    %6 = tensor.unpack %4 inner_dims_pos = [0] inner_tiles = [1] into %5 : tensor<12x1xf32> -> tensor<12xf32>
    %7 = tensor.extract_slice %6[0] [5] [1] : tensor<12xf32> to tensor<5xf32>
    %8 = tensor.empty() : tensor<12xf32>
    %9 = tensor.insert_slice %7 into %8[0] [5] [1] : tensor<5xf32> into tensor<12xf32>
    %10 = tensor.insert_slice %1 into %9[5] [7] [1] : tensor<7xf32> into tensor<12xf32>
    return %10 : tensor<12xf32>
  }
  module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @tensor_fold_into_pack_and_unpack(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            transform.apply_patterns to %op {
              transform.apply_patterns.tensor.fold_into_pack_and_unpack
            } : !transform.any_op
          }
        }
      }
      transform.yield
    }
  }
}
