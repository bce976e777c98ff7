// invalid-ir in normalize-memrefs
// 'memref.cast' op operand type 'memref<1xbf16>' and result type 'memref<1x1xbf16, strided<[?, ?], offset: ?>>' are cast incompatible
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(normalize-memrefs)'

module {
  func.func @main(%0: i1, %1: memref<1xbf16>) {
    %2 = memref.reinterpret_cast %1 to offset: [0], sizes: [1, 1], strides: [1, 1] : memref<1xbf16> to memref<1x1xbf16, strided<[1, 1], offset: 0>>
    %3 = scf.while  : () -> (memref<1x1xbf16, strided<[?, ?], offset: ?>>) {
      %4 = memref.cast %2 : memref<1x1xbf16, strided<[1, 1], offset: 0>> to memref<1x1xbf16, strided<[?, ?], offset: ?>>
      scf.condition(%0) %4 : memref<1x1xbf16, strided<[?, ?], offset: ?>>
    }
    do {
      ^bb0(%5: memref<1x1xbf16, strided<[?, ?], offset: ?>>):
      scf.yield
    }
    return
  }
}
