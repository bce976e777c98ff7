// RUN: mlir-opt %s --pass-pipeline='builtin.module(flatten-memref)'
func.func @main(%m: memref<2x2xf64>) -> vector<2x2xf64> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f64
  %r = vector.transfer_read %m[%c0, %c0], %zero {in_bounds = [true, true]} : memref<2x2xf64>, vector<2x2xf64>
  return %r : vector<2x2xf64>
}
