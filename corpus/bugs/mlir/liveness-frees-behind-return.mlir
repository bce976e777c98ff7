// invalid-ir in optimize-allocation-liveness
// 'func.return' op must be the last operation in the parent block
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(buffer-deallocation-pipeline,func.func(optimize-allocation-liveness))'

module {
  func.func @main(%0: i64) -> (i64) {
    %1 = memref.alloc() : memref<1xi64>
    linalg.fill ins(%0 : i64) outs(%1 : memref<1xi64>)
    %2 = memref.cast %1 : memref<1xi64> to memref<1xi64, strided<[?], offset: ?>>
    %3 = func.call @fn_f3(%2) : (memref<1xi64, strided<[?], offset: ?>>) -> (i64)
    return %3 : i64
  }
  func.func private @fn_f3(%0: memref<1xi64, strided<[?], offset: ?>>) -> (i64) {
    %1 = arith.constant 0 : i64
    return %1 : i64
  }
}
