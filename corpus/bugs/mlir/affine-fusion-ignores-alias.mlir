// RUN: mlir-opt %s --affine-loop-fusion
// input: [1, 2, 3, 4], [0, 0, 0, 0], [0, 0, 0, 0]
func.func private @poke(%m: memref<?xi32>) {
  %at = arith.constant 2 : index
  %v = arith.constant 77 : i32
  memref.store %v, %m[%at] : memref<?xi32>
  return
}
func.func @main(%src: memref<4xi32>, %mid: memref<4xi32>, %dst: memref<4xi32>) {
  affine.for %i = 0 to 4 {
    %x = affine.load %src[%i] : memref<4xi32>
    %y = arith.muli %x, %x : i32
    affine.store %y, %mid[%i] : memref<4xi32>
  }
  %alias = memref.cast %mid : memref<4xi32> to memref<?xi32>
  func.call @poke(%alias) : (memref<?xi32>) -> ()
  affine.for %i = 0 to 4 {
    %x = affine.load %mid[%i] : memref<4xi32>
    affine.store %x, %dst[%i] : memref<4xi32>
  }
  return
}
