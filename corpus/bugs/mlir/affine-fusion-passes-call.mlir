// wrong-result in affine-loop-fusion
// trace entry 0: expected 0.0, got 1.0
// version: LLVM version 21.1.8
// input: 1.0, [0]
// expected: none | print f32 0.0
// actual: none | print f32 1.0
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(affine-loop-fusion)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: 0
// CHECK-NEXT: (
// CHECK-NEXT: )

module {
  func.func @main(%0: f32, %1: tensor<1xi32>) {
    %2 = memref.alloc() : memref<1xf32>
    affine.for %3 = 0 to 1 {
      affine.store %0, %2[%3] : memref<1xf32>
    }
    func.call @fn_f1(%2) : (memref<1xf32>) -> ()
    affine.for %5 = 0 to 1 step 1 {
      %6 = affine.load %2[%5] : memref<1xf32>
      func.call @print_f32(%6) : (f32) -> ()
      affine.yield
    }
    return
  }
  func.func private @fn_f1(%0: memref<1xf32>) {
    %1 = arith.constant 0.0 : f32
    %2 = arith.constant 0 : index
    memref.store %1, %0[%2] : memref<1xf32>
    return
  }
  func.func @run_inputs() {
    %0 = arith.constant 1.0 : f32
    %1 = arith.constant dense<0> : tensor<1xi32>
    func.call @main(%0, %1) : (f32, tensor<1xi32>) -> ()
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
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
  func.func private @printOpen()
  func.func private @printClose()
}
