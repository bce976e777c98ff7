// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-arith-to-llvm)'
func.func @main(%x: f8E5M2) -> f8E5M2 {
  %r = arith.addf %x, %x : f8E5M2
  return %r : f8E5M2
}
