// wrong-result in affine-loop-fusion
// argument 1, element [1, 0]: expected 1.0, got 0.0
// version: LLVM version 21.1.8
// input: 0.0, [[1.0, 2.0], [3.0, 4.0]]
// expected: none | args 0.0, [[0.0, 4.0], [1.0, 0.0]]
// actual: none | args 0.0, [[0.0, 4.0], [0.0, 0.0]]
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(affine-loop-fusion)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,arith-expand,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: 0
// CHECK-NEXT: 1082130432
// CHECK-NEXT: 1065353216
// CHECK-NEXT: 0
// CHECK-NEXT: )

module {
  func.func @main(%0: f32, %1: memref<2x2xf32>) {
    affine.for %3 = 0 to 2 step 1 {
      %4 = affine.load %1[%3, %3] : memref<2x2xf32>
      affine.store %4, %1[(1 - %3), %3] : memref<2x2xf32>
      affine.yield
    }
    affine.for %6 = 0 to 2 step 1 {
      %7 = affine.load %1[%6, %6] : memref<2x2xf32>
      affine.store %0, %1[%6, %6] : memref<2x2xf32>
      affine.yield
    }
    return
  }
  func.func @run_inputs() {
    %0 = arith.constant 0.0 : f32
    %1 = memref.alloc() : memref<2x2xf32>
    %2 = arith.constant 0 : index
    %3 = arith.constant 1 : index
    %4 = arith.constant 1.0 : f32
    memref.store %4, %1[%2, %2] : memref<2x2xf32>
    %5 = arith.constant 2.0 : f32
    memref.store %5, %1[%2, %3] : memref<2x2xf32>
    %6 = arith.constant 3.0 : f32
    memref.store %6, %1[%3, %2] : memref<2x2xf32>
    %7 = arith.constant 4.0 : f32
    memref.store %7, %1[%3, %3] : memref<2x2xf32>
    func.call @main(%0, %1) : (f32, memref<2x2xf32>) -> ()
    %8 = arith.constant 0 : index
    %9 = arith.constant 1 : index
    %10 = arith.constant 2 : index
    scf.for %11 = %8 to %10 step %9 {
      %12 = arith.constant 2 : index
      scf.for %13 = %8 to %12 step %9 {
        %14 = memref.load %1[%11, %13] : memref<2x2xf32>
        func.call @print_f32(%14) : (f32) -> ()
      }
    }
    func.call @printClose() : () -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @print_f32(%0: f32) {
    %1 = arith.bitcast %0 : f32 to i32
    %2 = arith.extui %1 : i32 to i64
    func.call @printI64(%2) : (i64) -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @printI64(i64)
  func.func private @printNewline()
  func.func private @printClose()
}
