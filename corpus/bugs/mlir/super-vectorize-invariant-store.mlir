// invalid-ir in affine-super-vectorize
// 'vector.transfer_write' op should not have broadcast dimensions
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-super-vectorize{virtual-vector-size=4 vectorize-reductions}))'

module {
  func.func @main(%0: memref<1xf32>, %1: f32) {
    affine.for %3 = 1 to 1 step 1 {
      affine.store %1, %0[0] : memref<1xf32>
      affine.yield
    }
    return
  }
}
