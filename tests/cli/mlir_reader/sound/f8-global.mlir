// RUN: mlir-opt %s --finalize-memref-to-llvm
// The lowering keeps the floats as the value of a global of bytes.
memref.global "private" constant @g : memref<2xf8E4M3FN> = dense<[1.0, -2.5]>
func.func @main() -> f8E4M3FN {
  %one = arith.constant 1 : index
  %g = memref.get_global @g : memref<2xf8E4M3FN>
  %x = memref.load %g[%one] : memref<2xf8E4M3FN>
  return %x : f8E4M3FN
}
