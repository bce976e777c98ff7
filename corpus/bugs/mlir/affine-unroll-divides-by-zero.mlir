// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-unroll{unroll-factor=3 unroll-up-to-factor}))'
func.func @main(%m: memref<2xi32>, %x: i32) {
  affine.for %i = 1 to 1 {
    affine.store %x, %m[%i] : memref<2xi32>
  }
  return
}
