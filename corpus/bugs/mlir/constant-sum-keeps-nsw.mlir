// wrong-result in canonicalize
// result 0: expected 9223372036854775806, got poison
// version: LLVM version 21.1.8
// input: -9223372036854775808
// expected: 9223372036854775806
// actual: poison
// Not confirmed on the JIT: it gives the expected values there, as undefined behaviour and uninitialized memory may.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: 9223372036854775806
// CHECK-NEXT: )

module {
  func.func @main(%0: i64) -> (i64) {
    %1 = arith.constant 9223372036854775807 : i64
    %2 = arith.addi %0, %1 overflow<nsw> : i64
    %3 = arith.addi %2, %1 overflow<nsw> : i64
    return %3 : i64
  }
  func.func @run_inputs() {
    %0 = arith.constant -9223372036854775808 : i64
    %1 = func.call @main(%0) : (i64) -> (i64)
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    func.call @print_i64(%1) : (i64) -> ()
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
  func.func private @printOpen()
  func.func private @printClose()
}
