// invalid-ir in linalg-inline-scalar-operands
// 'tensor.extract' op operand #0 must be ranked tensor of any type values, but got 'i64'
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(linalg-generalize-named-ops,linalg-inline-scalar-operands)'

module {
  func.func @main(%0: i64) -> (tensor<1x1xi64>) {
    %1 = tensor.empty() : tensor<1x1xi64>
    %2 = linalg.fill ins(%0 : i64) outs(%1 : tensor<1x1xi64>) -> tensor<1x1xi64>
    return %2 : tensor<1x1xi64>
  }
}
