// invalid-ir in canonicalize
// type of return operand 0 ('tensor<?xf32>') doesn't match function result type ('tensor<1xf32>') in function @main
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize{top-down=false region-simplify=aggressive})'

module {
  func.func @main(%0: tensor<?xf32>) -> (tensor<1xf32>) {
    %1 = arith.constant 0 : index
    %2 = tensor.dim %0, %1 : tensor<?xf32>
    %3 = tensor.empty(%2) : tensor<?xf32>
    %4 = linalg.transpose ins(%0 : tensor<?xf32>) outs(%3 : tensor<?xf32>) permutation = [0]
    %5 = tensor.cast %4 : tensor<?xf32> to tensor<1xf32>
    return %5 : tensor<1xf32>
  }
}
