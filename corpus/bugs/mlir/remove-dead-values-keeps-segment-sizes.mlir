// invalid-ir in remove-dead-values
// 'affine.for' op operand count (0) does not match with the total size (1) specified in attribute 'operandSegmentSizes'
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(remove-dead-values)'

module {
  func.func @main() -> (i32) {
    %0 = arith.constant 0 : i32
    %1 = arith.constant 1 : i32
    %2 = affine.for %5 = 0 to 1 step 1 iter_args(%4 = %1) -> (i32) {
      affine.yield %0 : i32
    }
    return %2 : i32
  }
}
