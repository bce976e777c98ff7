// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)'
func.func @main() -> tensor<2xf64> {
  %x = arith.constant 1.0 : f64
  %p = ub.poison : f64
  %r = tensor.from_elements %p, %x : tensor<2xf64>
  return %r : tensor<2xf64>
}
