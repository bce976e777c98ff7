// invalid-ir in normalize-memrefs
// expected result type with size = 2 instead of 3 in dim = 0
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(normalize-memrefs)'

module {
  func.func @main(%0: memref<1xi64>) {
    %1 = memref.reinterpret_cast %0 to offset: [0], sizes: [2], strides: [2] : memref<1xi64> to memref<2xi64, strided<[2], offset: 0>>
    return
  }
}
