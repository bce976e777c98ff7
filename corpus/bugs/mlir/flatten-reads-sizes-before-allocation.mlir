// invalid-ir in flatten-memref
// operand #0 does not dominate this use
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(flatten-memref)'

module {
  func.func @main(%0: memref<0x1xf32>, %1: f32) {
    %2 = memref.alloc() : memref<0x0xf32>
    linalg.fill ins(%1 : f32) outs(%2 : memref<0x0xf32>)
    %3 = memref.alloc() : memref<0x1xf32>
    %4 = arith.constant 0.0 : f32
    linalg.fill ins(%4 : f32) outs(%3 : memref<0x1xf32>)
    linalg.matmul ins(%2, %0 : memref<0x0xf32>, memref<0x1xf32>) outs(%3 : memref<0x1xf32>)
    return
  }
}
