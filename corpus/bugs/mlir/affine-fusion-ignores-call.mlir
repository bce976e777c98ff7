// RUN: mlir-opt %s --affine-loop-fusion
// input: [1, 2, 3, 4], [0, 0, 0, 0], [0, 0, 0, 0]
func.func private @bump(%m: memref<4xi32>) {
  %at = arith.constant 0 : index
  %ten = arith.constant 10 : i32
  %old = memref.load %m[%at] : memref<4xi32>
  %new = arith.addi %old, %ten : i32
  memref.store %new, %m[%at] : memref<4xi32>
  return
}
func.func @main(%src: memref<4xi32>, %mid: memref<4xi32>, %dst: memref<4xi32>) {
  affine.for %i = 0 to 4 {
    %x = affine.load %src[%i] : memref<4xi32>
    affine.store %x, %mid[%i] : memref<4xi32>
    func.call @bump(%mid) : (memref<4xi32>) -> ()
  }
  affine.for %i = 0 to 4 {
    %x = affine.load %mid[%i] : memref<4xi32>
    affine.store %x, %dst[%i] : memref<4xi32>
  }
  return
}
