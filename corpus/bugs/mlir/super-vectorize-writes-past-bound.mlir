// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-super-vectorize{virtual-vector-size=4}))'
// input: [1, 2], 0
func.func @main(%m: memref<2xi64>, %x: i64) {
  affine.for %i = 0 to 1 {
    affine.store %x, %m[%i] : memref<2xi64>
  }
  return
}
