// hang in int-range-optimizations
// the tool has not finished after 1 s of CPU time
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(int-range-optimizations)'

module {
  func.func @main(%arg0: i64, %arg1: i64) {
    %c1_i32 = arith.constant 1 : i32
    call @fn_f1(%c1_i32, %arg1, %arg0) : (i32, i64, i64) -> ()
    return
  }
  func.func private @fn_f1(%arg0: i32, %arg1: i64, %arg2: i64) {
    %c1_i32 = arith.constant 1 : i32
    %0 = arith.minsi %arg0, %c1_i32 : i32
    %1 = arith.subi %0, %0 : i32
    call @fn_f1(%1, %arg2, %arg1) : (i32, i64, i64) -> ()
    return
  }
}
