// wrong-result in arith-int-range-narrowing
// result 0: expected 127, got 255
// version: LLVM version 21.1.8
// input: 1
// expected: 127
// actual: 255
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(arith-int-range-narrowing{int-bitwidths-supported=8,32})' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,arith-expand,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: 127
// CHECK-NEXT: )

module {
  func.func @main(%arg0: i32) -> i32 {
    %c255_i32 = arith.constant 255 : i32
    %c1_i32 = arith.constant 1 : i32
    %0 = arith.andi %c1_i32, %arg0 : i32
    %1 = arith.shrsi %c255_i32, %0 : i32
    return %1 : i32
  }
  func.func @run_inputs() {
    %0 = arith.constant 1 : i32
    %1 = func.call @main(%0) : (i32) -> (i32)
    func.call @print_i32(%1) : (i32) -> ()
    func.call @printClose() : () -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @print_i32(%0: i32) {
    %1 = arith.extsi %0 : i32 to i64
    func.call @printI64(%1) : (i64) -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @printI64(i64)
  func.func private @printNewline()
  func.func private @printClose()
}
