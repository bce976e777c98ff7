// wrong-result in arith-int-range-narrowing
// trace entry 2: expected the end of the trace, got a print of 0
// version: LLVM version 21.1.8
// input: 1, 0
// expected: none | print i64 0 | print i64 0
// actual: none | print i64 0 | print i64 0 | print i64 0 | print i64 0
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(arith-int-range-narrowing{int-bitwidths-supported=8,32})' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,arith-expand,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: 0
// CHECK-NEXT: 0
// CHECK-NEXT: )

module {
  func.func @main(%0: i64, %1: i64) {
    %2 = arith.constant 0 : i64
    %3 = arith.constant 1 : i64
    %4 = arith.subi %2, %3 : i64
    %5 = arith.constant 7 : i64
    %6 = arith.remui %4, %5 : i64
    %7 = scf.while (%8 = %2) : (i64) -> (i64) {
      func.call @print_i64(%1) : (i64) -> ()
      %9 = arith.cmpi slt, %8, %6 : i64
      scf.condition(%9) %8 : i64
    } do {
    ^bb0(%10: i64):
      %11 = arith.addi %10, %0 : i64
      scf.yield %11 : i64
    }
    return
  }
  func.func @run_inputs() {
    %0 = arith.constant 1 : i64
    %1 = arith.constant 0 : i64
    func.call @main(%0, %1) : (i64, i64) -> ()
    func.call @printClose() : () -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @print_i64(%0: i64) {
    func.call @printI64(%0) : (i64) -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @printI64(i64)
  func.func private @printNewline()
  func.func private @printClose()
}
