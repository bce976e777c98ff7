// wrong-result in scf-for-loop-peeling
// only the transformed program reaches undefined behaviour: an integer division or remainder by zero
// version: Debian LLVM version 19.1.7
// input: 0, 0, 1, 0
// expected: 0
// actual: undefined: an integer division or remainder by zero
// Confirmed on the JIT: with the passes it ends with SIGFPE, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(scf-for-loop-peeling{peel-front skip-partial=false})' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,arith-expand,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: 0
// CHECK-NEXT: )

module {
  func.func @main(%0: i64, %1: i64, %2: i64, %3: i64) -> (i64) {
    %4 = arith.index_cast %1 : i64 to index
    %5 = arith.index_cast %2 : i64 to index
    %6 = arith.index_cast %3 : i64 to index
    %7 = scf.for %10 = %4 to %6 step %5 iter_args(%9 = %0) -> (i64) {
      %11 = arith.divui %0, %3 : i64
      scf.yield %11 : i64
    }
    return %7 : i64
  }
  func.func @run_inputs() {
    %0 = arith.constant 0 : i64
    %1 = arith.constant 0 : i64
    %2 = arith.constant 1 : i64
    %3 = arith.constant 0 : i64
    %4 = func.call @main(%0, %1, %2, %3) : (i64, i64, i64, i64) -> (i64)
    func.call @print_i64(%4) : (i64) -> ()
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
