// wrong-result in loop-invariant-code-motion
// only the transformed program reaches undefined behaviour: an integer division or remainder by zero
// version: Debian LLVM version 19.1.7
// input: 0, 0, 1, 0
// expected: none
// actual: undefined: an integer division or remainder by zero
// Not confirmed on the JIT: it gives the expected values there, as undefined behaviour and uninitialized memory may.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(loop-invariant-code-motion)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,arith-expand,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: )

module {
  func.func @main(%0: i8, %1: i8, %2: i8, %3: i8) {
    scf.for %5 = %0 to %1 step %2 : i8 {
      %6 = arith.remsi %3, %1 : i8
      scf.yield
    }
    return
  }
  func.func @run_inputs() {
    %0 = arith.constant 0 : i8
    %1 = arith.constant 0 : i8
    %2 = arith.constant 1 : i8
    %3 = arith.constant 0 : i8
    func.call @main(%0, %1, %2, %3) : (i8, i8, i8, i8) -> ()
    func.call @printClose() : () -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @printI64(i64)
  func.func private @printNewline()
  func.func private @printClose()
}
