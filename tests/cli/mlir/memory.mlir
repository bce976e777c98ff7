// A correct program, which the test breaks in one way after another just before it returns.
memref.global "private" constant @table : memref<4xi32> = dense<[1, 2, 3, 4]>

func.func private @scratch() -> memref<4xi32> {
  %stack = memref.alloca() : memref<4xi32>
  return %stack : memref<4xi32>
}

func.func private @keep(%m: memref<3xi32>) {
  return
}

func.func @main(%x: i32, %given: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0 : i32
  %table = memref.get_global @table : memref<4xi32>
  %heap = memref.alloc() : memref<4xi32>
  memref.copy %table, %heap : memref<4xi32> to memref<4xi32>
  %low = memref.subview %given[0] [3] [1] : memref<4xi32> to memref<3xi32, strided<[1]>>
  %high = memref.subview %given[1] [3] [1] : memref<4xi32> to memref<3xi32, strided<[1], offset: 1>>
  %first = memref.load %heap[%c0] : memref<4xi32>
  %sum = arith.addi %first, %x : i32
  memref.dealloc %heap : memref<4xi32>
  return %sum : i32
}
