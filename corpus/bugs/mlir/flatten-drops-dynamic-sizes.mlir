// RUN: mlir-opt %s --pass-pipeline='builtin.module(flatten-memref)'
// input: 2
func.func @main(%n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %x = arith.constant 7 : i32
  %m = memref.alloc(%n) : memref<?x2xi32>
  memref.store %x, %m[%c0, %c0] : memref<?x2xi32>
  %r = memref.load %m[%c0, %c0] : memref<?x2xi32>
  return %r : i32
}
