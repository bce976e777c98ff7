// Ops that our IR spells in several ops, or in one that the exporter could write in another way.
// input: 7, -2, nan, 1.0, [1, 2, 3, 4]
// input: -2147483647, 3, 2.0, 2.0, [-1, 0, 5, 9]
// input: 6, 5, -1.0, 0.5, [0, 0, 7, 0]
func.func @main(%x: i32, %y: i32, %a: f32, %b: f32, %m: memref<4xi32>)
    -> (i32, i32, i32, i32, i32, i1, i1, i1, i1, i1, i64) {
  // kept: arith.floordivsi
  %floor = arith.floordivsi %x, %y : i32
  // kept: arith.ceildivsi
  %ceil = arith.ceildivsi %x, %y : i32
  // kept: arith.ceildivui
  %uceil = arith.ceildivui %x, %y : i32
  // kept: arith.mulsi_extended
  %low, %high = arith.mulsi_extended %x, %y : i32
  // kept: arith.mului_extended
  %ulow, %uhigh = arith.mului_extended %x, %y : i32
  // kept: arith.addui_extended
  %sum, %carry = arith.addui_extended %x, %y : i32, i1
  // kept: arith.cmpf ult
  %ult = arith.cmpf ult, %a, %b : f32
  // kept: arith.cmpf ueq
  %ueq = arith.cmpf ueq, %a, %b : f32
  // kept: arith.cmpf ord
  %ord = arith.cmpf ord, %a, %b : f32

  // kept: affine.for
  // kept: affine.load
  // kept: affine.store
  affine.for %i = 0 to 3 {
    %next = affine.load %m[%i + 1] : memref<4xi32>
    affine.store %next, %m[%i] : memref<4xi32>
  }

  %c0 = index.constant 0
  %c1 = index.constant 1
  %n = index.casts %y : i32 to index
  %small = index.cmp sle(%n, %c1)
  // kept: affine.min
  %end = affine.min affine_map<(d0) -> (d0, 4)>(%n)
  %last = scf.for %i = %c0 to %end step %c1 iter_args(%old = %c0) -> index {
    %bits = index.xor %i, %old
    vector.print %bits : index
    scf.yield %bits : index
  }
  %wide = arith.index_cast %last : index to i64
  return %floor, %ceil, %uceil, %high, %uhigh, %carry, %ult, %ueq, %ord, %small, %wide
      : i32, i32, i32, i32, i32, i1, i1, i1, i1, i1, i64
}
