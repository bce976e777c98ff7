// invalid-ir in canonicalize
// 'linalg.matmul' op inferred input/output operand #1 has shape's dimension #0 to be 2, but found 1
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)'

module {
  func.func @main() {
    return
  }
  func.func private @fn_f1() -> (tensor<?x?xf32>) {
    %0 = arith.constant dense<0.0> : tensor<1xf32>
    %1 = arith.constant 0.0 : f32
    %2 = arith.constant 0 : index
    %3 = tensor.dim %0, %2 : tensor<1xf32>
    %4 = arith.constant 2 : index
    %5 = tensor.empty(%3, %4) : tensor<?x?xf32>
    %6 = linalg.fill ins(%1 : f32) outs(%5 : tensor<?x?xf32>) -> tensor<?x?xf32>
    %7 = arith.constant 0 : index
    %8 = tensor.dim %6, %7 : tensor<?x?xf32>
    %9 = arith.constant 1 : index
    %10 = tensor.dim %6, %9 : tensor<?x?xf32>
    %11 = tensor.empty(%8, %10) : tensor<?x?xf32>
    %12 = arith.constant 0.0 : f32
    %13 = linalg.fill ins(%12 : f32) outs(%11 : tensor<?x?xf32>) -> tensor<?x?xf32>
    %14 = linalg.matmul ins(%6, %6 : tensor<?x?xf32>, tensor<?x?xf32>) outs(%13 : tensor<?x?xf32>) -> tensor<?x?xf32>
    return %14 : tensor<?x?xf32>
  }
}
