// invalid-ir in drop-equivalent-buffer-results
// 'func.constant' op reference to function with mismatched type
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(drop-equivalent-buffer-results)'

module {
  func.func @main(%0: f32, %1: tensor<1xi32>) {
    %2 = func.constant @fn_f1 : (f32) -> (f32)
    %4 = func.call_indirect %2(%0) : (f32) -> (f32)
    return
  }
  func.func private @fn_f1(%0: f32) -> (f32) {
    return %0 : f32
  }
}
