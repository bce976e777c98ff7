// wrong-result in scf-for-loop-range-folding
// trace entry 0: expected the end of the trace, got a print of 1
// version: Debian LLVM version 19.1.7
// input: 2, 1, 1
// expected: none
// actual: none | print i64 1
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(scf-for-loop-range-folding)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,arith-expand,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: )

module {
  func.func @main(%0: i64, %1: i64, %2: i64) {
    %3 = arith.index_cast %0 : i64 to index
    %4 = arith.index_cast %1 : i64 to index
    %5 = arith.index_cast %2 : i64 to index
    scf.for %7 = %5 to %4 step %5 {
      %8 = arith.muli %7, %3 : index
      %9 = arith.index_cast %8 : index to i64
      func.call @print_i64(%9) : (i64) -> ()
      scf.yield
    }
    return
  }
  func.func @run_inputs() {
    %0 = arith.constant 2 : i64
    %1 = arith.constant 1 : i64
    %2 = arith.constant 1 : i64
    func.call @main(%0, %1, %2) : (i64, i64, i64) -> ()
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
