// RUN: mlir-opt %s --canonicalize
// The sum folds to its operand, whose zero has the other sign.
// input: [-0.0]
func.func @main(%x: tensor<1xf32>) -> tensor<1xf32> {
  %zero = arith.constant dense<0.0> : tensor<1xf32>
  %sum = tosa.add %x, %zero : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
  return %sum : tensor<1xf32>
}
