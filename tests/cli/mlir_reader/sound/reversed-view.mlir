// RUN: mlir-opt %s --finalize-memref-to-llvm
// Strides must be positive, and the lowering counts on that.
// input: [1, 2], -1
// input: [1, 2], 1
func.func @main(%m: memref<2xi8>, %stride: index) -> i8 {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %is_back = arith.cmpi slt, %stride, %c0 : index
  %start = arith.select %is_back, %c1, %c0 : index
  %v = memref.reinterpret_cast %m to offset: [%start], sizes: [2], strides: [%stride] : memref<2xi8> to memref<2xi8, strided<[?], offset: ?>>
  %r = memref.load %v[%c1] : memref<2xi8, strided<[?], offset: ?>>
  return %r : i8
}
