// wrong-result in int-range-optimizations
// the source ends after 11 steps, and the transformed program does not (out of fuel)
// version: LLVM version 21.1.8
// input: 0, 0, 0, 0.0, 1, 1, 1
// expected: 0
// actual: out of fuel
// Confirmed on the JIT: with the passes it ends with a time-out, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(int-range-optimizations)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,arith-expand,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: 0
// CHECK-NEXT: )

module {
  func.func @main(%0: i32, %1: i64, %2: i64, %3: f32, %4: i32, %5: i64, %6: i32) -> (i32) {
    %7 = arith.index_cast %1 : i64 to index
    %8 = arith.index_cast %2 : i64 to index
    %9 = arith.index_cast %5 : i64 to index
    %10 = arith.constant 0.0 : f32
    %11, %12 = scf.for %16 = %8 to %7 step %9 iter_args(%14 = %10, %15 = %0) -> (f32, i32) {
      scf.yield %3, %15 : f32, i32
    }
    %17 = arith.constant 0 : i32
    %18 = scf.while (%19 = %17) : (i32) -> (i32) {
      %20 = arith.cmpi slt, %19, %4 : i32
      scf.condition(%20) %12 : i32
    } do {
    ^bb0(%21: i32):
      scf.yield %6 : i32
    }
    return %18 : i32
  }
  func.func @run_inputs() {
    %0 = arith.constant 0 : i32
    %1 = arith.constant 0 : i64
    %2 = arith.constant 0 : i64
    %3 = arith.constant 0.0 : f32
    %4 = arith.constant 1 : i32
    %5 = arith.constant 1 : i64
    %6 = arith.constant 1 : i32
    %7 = func.call @main(%0, %1, %2, %3, %4, %5, %6) : (i32, i64, i64, f32, i32, i64, i32) -> (i32)
    func.call @print_i32(%7) : (i32) -> ()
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
