// wrong-result in int-range-optimizations
// result 0: expected true, got false
// version: LLVM version 21.1.8
// input: 0.0, true, true
// expected: true
// actual: false
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(int-range-optimizations)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,arith-expand,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: 1
// CHECK-NEXT: )

module {
  func.func @main(%arg0: f32, %arg1: i1, %arg2: i1) -> i1 {
    %0:2 = scf.if %arg2 -> (f32, i1) {
      %cst = arith.constant 0.000000e+00 : f32
      scf.yield %cst, %arg1 : f32, i1
    } else {
      %false = arith.constant false
      scf.yield %arg0, %false : f32, i1
    }
    return %0#1 : i1
  }
  func.func @run_inputs() {
    %0 = arith.constant 0.0 : f32
    %1 = arith.constant true
    %2 = arith.constant true
    %3 = func.call @main(%0, %1, %2) : (f32, i1, i1) -> (i1)
    func.call @print_i1(%3) : (i1) -> ()
    func.call @printClose() : () -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @print_i1(%0: i1) {
    %1 = arith.extui %0 : i1 to i64
    func.call @printI64(%1) : (i64) -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @printI64(i64)
  func.func private @printNewline()
  func.func private @printClose()
}
