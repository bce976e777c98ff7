// wrong-result in sccp
// trace entry 1: expected 0, got 28
// version: Debian LLVM version 19.1.7
// input: -7, 0, 56, 0, 4, 16
// expected: none | print i64 28 | print i64 0 | print i64 0 | print i64 0
// actual: none | print i64 28 | print i64 28 | print i64 28 | print i64 28
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(sccp)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,arith-expand,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: 28
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: )

module {
  func.func @main(%0: i64, %1: i64, %2: i64, %3: i64, %4: i64, %5: i64) {
    %6 = arith.index_cast %1 : i64 to index
    %7 = arith.index_cast %4 : i64 to index
    %8 = arith.index_cast %5 : i64 to index
    %9 = arith.constant 28 : i64
    %10 = scf.for %13 = %6 to %8 step %7 iter_args(%12 = %9) -> (i64) {
      %14 = arith.subi %12, %0 : i64
      %15 = arith.addi %14, %0 : i64
      func.call @print_i64(%15) : (i64) -> ()
      scf.yield %3 : i64
    }
    return
  }
  func.func @run_inputs() {
    %0 = arith.constant -7 : i64
    %1 = arith.constant 0 : i64
    %2 = arith.constant 56 : i64
    %3 = arith.constant 0 : i64
    %4 = arith.constant 4 : i64
    %5 = arith.constant 16 : i64
    func.call @main(%0, %1, %2, %3, %4, %5) : (i64, i64, i64, i64, i64, i64) -> ()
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
