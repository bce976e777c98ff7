// invalid-ir in one-shot-bufferize
// 'func.call' op result type mismatch at index 0
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops})'

module {
  func.func @main() {
    %0 = func.call @fn_f1() : () -> (memref<1x1xi32, strided<[?, ?], offset: ?>>)
    return
  }
  func.func private @fn_f1() -> (memref<1x1xi32, strided<[?, ?], offset: ?>>) {
    %0 = arith.constant 0 : i32
    %1 = memref.alloc() : memref<1x1xi32>
    linalg.fill ins(%0 : i32) outs(%1 : memref<1x1xi32>)
    %2 = memref.cast %1 : memref<1x1xi32> to memref<1x1xi32, strided<[?, ?], offset: ?>>
    return %2 : memref<1x1xi32, strided<[?, ?], offset: ?>>
  }
}
