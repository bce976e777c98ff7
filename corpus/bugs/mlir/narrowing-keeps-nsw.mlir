// wrong-result in arith-int-range-narrowing
// only the transformed program reaches undefined behaviour: a branch, index, size, address or divisor that is poison
// version: LLVM version 21.1.8
// input: 536870911, 0
// expected: none
// actual: undefined: poison-use
// Not confirmed on the JIT: it gives the expected values there, as undefined behaviour and uninitialized memory may.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(arith-int-range-narrowing{int-bitwidths-supported=8,32})' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: )

module {
  func.func @main(%0: i64, %1: i64) {
    %2 = arith.constant 15 : i64
    %3 = arith.andi %0, %2 : i64
    %4 = arith.muli %3, %3 overflow<nsw> : i64
    cf.br ^b0
  ^b0:
    %5 = arith.cmpi uge, %4, %1 : i64
    cf.cond_br %5, ^b1, ^b2
  ^b1:
    cf.br ^b2
  ^b2:
    return
  }
  func.func @run_inputs() {
    %0 = arith.constant 536870911 : i64
    %1 = arith.constant 0 : i64
    func.call @main(%0, %1) : (i64, i64) -> ()
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    func.call @printClose() : () -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @printI64(i64)
  func.func private @printNewline()
  func.func private @printOpen()
  func.func private @printClose()
}
