// RUN: mlir-opt %s --convert-ub-to-llvm
// The poison becomes a descriptor, which a cast makes a memref again. Nothing reads it.
func.func @main(%c: i1, %m: memref<1xf32>) {
  %p = ub.poison : memref<1xf32>
  %r = arith.select %c, %p, %m : memref<1xf32>
  return
}
