memref.global "private" constant @table : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>
memref.global "private" @counter : memref<i32> = dense<7>
func.func @globals(%x: i32, %out: memref<3x2xi32>) -> i32 {
  %t = memref.get_global @table : memref<2x3xi32>
  %u = memref.transpose %t (i, j) -> (j, i) : memref<2x3xi32> to memref<3x2xi32, strided<[1, 3]>>
  memref.copy %u, %out : memref<3x2xi32, strided<[1, 3]>> to memref<3x2xi32>
  %c = memref.get_global @counter : memref<i32>
  memref.store %x, %c[] : memref<i32>
  %old = memref.atomic_rmw addi %x, %c[] : (i32, memref<i32>) -> i32
  %new = memref.load %c[] : memref<i32>
  %r = arith.muli %old, %new : i32
  return %r : i32
}
func.func @views(%m: memref<4x6xi32>, %i: index) -> (i32, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k = arith.andi %i, %c1 : index
  %s = memref.subview %m[%k, 1] [2, 2] [2, 2] : memref<4x6xi32> to memref<2x2xi32, strided<[12, 2], offset: ?>>
  %e = memref.expand_shape %s [[0], [1, 2]] output_shape [2, 1, 2] : memref<2x2xi32, strided<[12, 2], offset: ?>> into memref<2x1x2xi32, strided<[12, 4, 2], offset: ?>>
  %x = memref.load %e[%c1, %c0, %k] : memref<2x1x2xi32, strided<[12, 4, 2], offset: ?>>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %s : memref<2x2xi32, strided<[12, 2], offset: ?>> -> memref<i32>, index, index, index, index, index
  %r = memref.reinterpret_cast %base to offset: [3], sizes: [2], strides: [5] : memref<i32> to memref<2xi32, strided<[5], offset: 3>>
  memref.store %x, %r[%k] : memref<2xi32, strided<[5], offset: 3>>
  return %x, %offset, %strides#0 : i32, index, index
}
func.func @bytes(%x: i32) -> i16 {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %raw = memref.alloc() : memref<16xi8>
  %words = memref.view %raw[%c4][] : memref<16xi8> to memref<2xi32>
  %halves = memref.view %raw[%c4][] : memref<16xi8> to memref<4xi16>
  linalg.fill ins(%x : i32) outs(%words : memref<2xi32>)
  %r = memref.load %halves[%c1] : memref<4xi16>
  memref.dealloc %raw : memref<16xi8>
  return %r : i16
}
func.func @grown(%m: memref<3xi32>) -> i32 {
  %c2 = arith.constant 2 : index
  %a = memref.alloc() : memref<3xi32>
  memref.copy %m, %a : memref<3xi32> to memref<3xi32>
  %b = memref.realloc %a : memref<3xi32> to memref<5xi32>
  %r = memref.load %b[%c2] : memref<5xi32>
  memref.dealloc %b : memref<5xi32>
  return %r : i32
}
func.func @parallel(%m: memref<3x4xi32>) -> (i32, i32) {
  %sum, %common = affine.parallel (%i, %j) = (0, 0) to (3, 4) reduce ("addi", "andi") -> (i32, i32) {
    %x = affine.load %m[%i, %j] : memref<3x4xi32>
    %y = arith.muli %x, %x : i32
    affine.store %y, %m[%i, %j] : memref<3x4xi32>
    affine.yield %x, %x : i32, i32
  }
  return %sum, %common : i32, i32
}
