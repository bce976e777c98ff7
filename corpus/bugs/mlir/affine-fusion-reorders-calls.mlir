// wrong-result in affine-loop-fusion
// trace entry 1: expected 1, got 0
// version: Debian LLVM version 19.1.7
// input: [[2, 2], [2, 2]]
// expected: none | args [[0, 1], [0, 1]] | print i64 0 | print i64 1 | print i64 0 | print i64 1
// actual: none | args [[0, 1], [0, 1]] | print i64 0 | print i64 0 | print i64 1 | print i64 1
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(affine-loop-fusion)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,arith-expand,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: 0
// CHECK-NEXT: 1
// CHECK-NEXT: 0
// CHECK-NEXT: 1
// CHECK-NEXT: 0
// CHECK-NEXT: 1
// CHECK-NEXT: 0
// CHECK-NEXT: 1
// CHECK-NEXT: )

module {
  func.func @main(%0: memref<2x2xi64>) {
    affine.for %2 = 0 to 2 step 1 {
      affine.for %4 = 0 to 2 step 1 {
        %5 = arith.index_cast %4 : index to i64
        affine.store %5, %0[%2, %4] : memref<2x2xi64>
        affine.store %5, %0[0, %4] : memref<2x2xi64>
        affine.yield
      }
      affine.yield
    }
    affine.for %7 = 0 to 2 step 1 {
      affine.for %9 = 0 to 2 step 1 {
        %10 = affine.load %0[%7, %9] : memref<2x2xi64>
        func.call @print_i64(%10) : (i64) -> ()
        affine.yield
      }
      affine.yield
    }
    return
  }
  func.func @run_inputs() {
    %0 = memref.alloc() : memref<2x2xi64>
    %1 = arith.constant 0 : index
    %2 = arith.constant 1 : index
    %3 = arith.constant 2 : i64
    memref.store %3, %0[%1, %1] : memref<2x2xi64>
    %4 = arith.constant 2 : i64
    memref.store %4, %0[%1, %2] : memref<2x2xi64>
    %5 = arith.constant 2 : i64
    memref.store %5, %0[%2, %1] : memref<2x2xi64>
    %6 = arith.constant 2 : i64
    memref.store %6, %0[%2, %2] : memref<2x2xi64>
    func.call @main(%0) : (memref<2x2xi64>) -> ()
    %7 = arith.constant 0 : index
    %8 = arith.constant 1 : index
    %9 = arith.constant 2 : index
    scf.for %10 = %7 to %9 step %8 {
      %11 = arith.constant 2 : index
      scf.for %12 = %7 to %11 step %8 {
        %13 = memref.load %0[%10, %12] : memref<2x2xi64>
        func.call @print_i64(%13) : (i64) -> ()
      }
    }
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
