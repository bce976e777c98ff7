// RUN: mlir-opt %s --pass-pipeline='builtin.module(flatten-memref)'
func.func @main(%m: memref<1x1xindex>) -> index {
  %c0 = arith.constant 0 : index
  %r = memref.load %m[%c0, %c0] : memref<1x1xindex>
  return %r : index
}
