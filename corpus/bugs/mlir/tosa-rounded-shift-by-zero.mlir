// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(tosa-to-linalg))'
// The lowering shifts by one less than the count to find the bit that rounds, which is poison for 0.
// input: [5], [0]
func.func @main(%x: tensor<1xi8>, %count: tensor<1xi8>) -> tensor<1xi8> {
  %r = tosa.arithmetic_right_shift %x, %count {round = true} : (tensor<1xi8>, tensor<1xi8>) -> tensor<1xi8>
  return %r : tensor<1xi8>
}
