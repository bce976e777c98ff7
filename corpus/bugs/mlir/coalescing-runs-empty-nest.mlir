// wrong-result in affine-loop-coalescing
// trace entry 0: expected the end of the trace, got a print of 0
// version: Debian LLVM version 19.1.7
// input: 0, 0, 1, 0, 1, -2, 0, 0, 0
// expected: none
// actual: none | print i32 0 | print i32 0
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-coalescing))' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,arith-expand,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: )

module {
  func.func @main(%0: i32, %1: i32, %2: i32, %3: i32, %4: i32, %5: i32, %6: i32, %7: i32, %8: i32) {
    %9, %10 = scf.for %11 = %6 to %5 step %4 iter_args(%12 = %7, %13 = %0) -> (i32, i32) : i32 {
      %14, %15 = scf.for %16 = %4 to %3 step %2 iter_args(%17 = %12, %18 = %13) -> (i32, i32) : i32 {
        func.call @print_i32(%18) : (i32) -> ()
        scf.yield %8, %1 : i32, i32
      }
      scf.yield %14, %15 : i32, i32
    }
    return
  }
  func.func @run_inputs() {
    %0 = arith.constant 0 : i32
    %1 = arith.constant 0 : i32
    %2 = arith.constant 1 : i32
    %3 = arith.constant 0 : i32
    %4 = arith.constant 1 : i32
    %5 = arith.constant -2 : i32
    %6 = arith.constant 0 : i32
    %7 = arith.constant 0 : i32
    %8 = arith.constant 0 : i32
    func.call @main(%0, %1, %2, %3, %4, %5, %6, %7, %8) : (i32, i32, i32, i32, i32, i32, i32, i32, i32) -> ()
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
