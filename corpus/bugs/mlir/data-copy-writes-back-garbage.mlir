// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-data-copy-generate{generate-dma=false fast-mem-space=0}))'
// input: [2], 5
func.func @main(%m: memref<1xi32>, %x: i32) {
  affine.for %i = 0 to 0 {
    affine.store %x, %m[0] : memref<1xi32>
  }
  return
}
