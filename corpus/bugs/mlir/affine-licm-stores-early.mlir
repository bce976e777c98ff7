// wrong-result in affine-loop-invariant-code-motion
// argument 0, element [0, 0]: expected 1, got 0
// version: Debian LLVM version 19.1.7
// input: [[1]], 0
// expected: none | args [[1]], 0
// actual: none | args [[0]], 0
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-invariant-code-motion))' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,arith-expand,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: 1
// CHECK-NEXT: )

module {
  func.func @main(%0: memref<1x1xi8>, %1: i8) {
    affine.for %3 = 1 to 1 step 1 {
      affine.store %1, %0[0, 0] : memref<1x1xi8>
      affine.yield
    }
    return
  }
  func.func @run_inputs() {
    %0 = memref.alloc() : memref<1x1xi8>
    %1 = arith.constant 0 : index
    %2 = arith.constant 1 : i8
    memref.store %2, %0[%1, %1] : memref<1x1xi8>
    %3 = arith.constant 0 : i8
    func.call @main(%0, %3) : (memref<1x1xi8>, i8) -> ()
    %4 = arith.constant 0 : index
    %5 = arith.constant 1 : index
    %6 = arith.constant 1 : index
    scf.for %7 = %4 to %6 step %5 {
      %8 = arith.constant 1 : index
      scf.for %9 = %4 to %8 step %5 {
        %10 = memref.load %0[%7, %9] : memref<1x1xi8>
        func.call @print_i8(%10) : (i8) -> ()
      }
    }
    func.call @printClose() : () -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @print_i8(%0: i8) {
    %1 = arith.extsi %0 : i8 to i64
    func.call @printI64(%1) : (i64) -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @printI64(i64)
  func.func private @printNewline()
  func.func private @printClose()
}
