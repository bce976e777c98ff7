// invalid-ir in canonicalize
// 'tensor.collapse_shape' op expected dimension 1 of collapsed type to be dynamic since one or more of the corresponding dimensions in the expanded type is dynamic
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)'

module {
  func.func @main(%0: tensor<?x1x?x?xf32>, %1: i64) -> (tensor<?x1xf32>) {
    %2 = arith.index_cast %1 : i64 to index
    %3 = tensor.collapse_shape %0 [[0, 1, 2, 3]] : tensor<?x1x?x?xf32> into tensor<?xf32>
    %4 = tensor.expand_shape %3 [[0, 1]] output_shape [%2, 1] : tensor<?xf32> into tensor<?x1xf32>
    return %4 : tensor<?x1xf32>
  }
}
