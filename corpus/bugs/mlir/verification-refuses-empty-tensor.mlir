// RUN: mlir-opt %s --pass-pipeline='builtin.module(generate-runtime-verification)'
func.func @main(%a: memref<0xf32>, %b: memref<0xf32>) {
  linalg.copy ins(%a : memref<0xf32>) outs(%b : memref<0xf32>)
  return
}
