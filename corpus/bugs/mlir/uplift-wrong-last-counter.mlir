// wrong-result in test-scf-uplift-while-to-for
// result 0: expected 0, got -1
// version: Debian LLVM version 19.1.7
// input: 0, 1
// expected: 0
// actual: -1
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(test-scf-uplift-while-to-for)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,arith-expand,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: 0
// CHECK-NEXT: )

module {
  func.func @main(%0: i64, %1: i64) -> (i64) {
    %2 = scf.while (%3 = %0) : (i64) -> (i64) {
      %4 = arith.cmpi slt, %3, %0 : i64
      scf.condition(%4) %3 : i64
    } do {
    ^bb0(%5: i64):
      %6 = arith.addi %5, %1 : i64
      scf.yield %6 : i64
    }
    return %2 : i64
  }
  func.func @run_inputs() {
    %0 = arith.constant 0 : i64
    %1 = arith.constant 1 : i64
    %2 = func.call @main(%0, %1) : (i64, i64) -> (i64)
    func.call @print_i64(%2) : (i64) -> ()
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
