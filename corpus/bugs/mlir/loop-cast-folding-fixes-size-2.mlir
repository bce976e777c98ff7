// invalid-ir in canonicalize
// 'linalg.transpose' op dim(result, 1) = 2 doesn't match dim(input, permutation[1]) = 1
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)'

module {
  func.func @main(%0: i64, %1: tensor<1x2xf64>, %2: i64, %3: i64, %4: tensor<1x1xf64>) -> (tensor<?x?xf64>) {
    %5 = arith.index_cast %0 : i64 to index
    %6 = arith.index_cast %2 : i64 to index
    %7 = arith.index_cast %3 : i64 to index
    %8 = tensor.cast %4 : tensor<1x1xf64> to tensor<?x?xf64>
    %9 = tensor.cast %1 : tensor<1x2xf64> to tensor<?x?xf64>
    %10 = scf.for %13 = %7 to %6 step %5 iter_args(%12 = %9) -> (tensor<?x?xf64>) {
      %14 = arith.constant 1 : index
      %15 = tensor.dim %8, %14 : tensor<?x?xf64>
      %16 = arith.constant 0 : index
      %17 = tensor.dim %8, %16 : tensor<?x?xf64>
      %18 = tensor.empty(%15, %17) : tensor<?x?xf64>
      %19 = linalg.transpose ins(%8 : tensor<?x?xf64>) outs(%18 : tensor<?x?xf64>) permutation = [1, 0]
      scf.yield %19 : tensor<?x?xf64>
    }
    return %10 : tensor<?x?xf64>
  }
}
