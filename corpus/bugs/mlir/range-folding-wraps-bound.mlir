// wrong-result in scf-for-loop-range-folding
// the source ends after 2 steps, and the transformed program does not (out of fuel)
// version: Debian LLVM version 19.1.7
// input: -9223372036854775808, 1, -2, 0
// expected: none
// actual: out of fuel
// Not confirmed on the JIT: it gives the expected values there, as undefined behaviour and uninitialized memory may.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(scf-for-loop-range-folding)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,arith-expand,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: )

module {
  func.func @main(%0: i64, %1: i64, %2: i64, %3: i64) {
    %4 = arith.index_cast %0 : i64 to index
    %5 = arith.index_cast %1 : i64 to index
    %6 = arith.index_cast %2 : i64 to index
    %7 = arith.index_cast %3 : i64 to index
    scf.for %9 = %7 to %6 step %5 {
      %10 = arith.addi %9, %4 : index
      scf.yield
    }
    return
  }
  func.func @run_inputs() {
    %0 = arith.constant -9223372036854775808 : i64
    %1 = arith.constant 1 : i64
    %2 = arith.constant -2 : i64
    %3 = arith.constant 0 : i64
    func.call @main(%0, %1, %2, %3) : (i64, i64, i64, i64) -> ()
    func.call @printClose() : () -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @printI64(i64)
  func.func private @printNewline()
  func.func private @printClose()
}
