memref.global @visible : memref<i32> = dense<0>
func.func private @outside(memref<2x3xi32>, i32) -> (i32, memref<2xi8>)
func.func @laid_out(%m: memref<2x?xi32, strided<[3, 7], offset: 5>>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  memref.store %x, %m[%c1, %c0] : memref<2x?xi32, strided<[3, 7], offset: 5>>
  return
}
func.func @calls_out(%m: memref<2x3xi32>, %x: i32) -> (i32, memref<2xi8>) {
  %twice = arith.addi %x, %x : i32
  %r:2 = call @outside(%m, %x) : (memref<2x3xi32>, i32) -> (i32, memref<2xi8>)
  return %r#0, %r#1 : i32, memref<2xi8>
}
func.func @leaves_behind(%x: i32) {
  %twice = arith.addi %x, %x : i32
  %g = memref.get_global @visible : memref<i32>
  memref.store %x, %g[] : memref<i32>
  return
}
