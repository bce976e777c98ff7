// wrong-result in affine-loop-fusion
// trace entry 1: expected 0, got 1
// version: LLVM version 21.1.8
// input: 1, [0]
// expected: none | print i64 1 | print i64 0
// actual: none | print i64 1 | print i64 1
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(affine-loop-fusion)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: 1
// CHECK-NEXT: 0
// CHECK-NEXT: (
// CHECK-NEXT: )

module {
  func.func @main(%0: i64, %1: tensor<1xi32>) {
    %2 = memref.alloc() : memref<2x2xi64>
    affine.for %3 = 0 to 2 {
      affine.for %4 = 0 to 2 {
        affine.store %0, %2[%3, %4] : memref<2x2xi64>
      }
    }
    affine.for %6 = 0 to 2 step 1 {
      affine.for %8 = 1 to 2 step 1 {
        %9 = affine.load %2[%6, %8] : memref<2x2xi64>
        func.call @print_i64(%9) : (i64) -> ()
        affine.yield
      }
      func.call @fn_f1(%2) : (memref<2x2xi64>) -> ()
      affine.yield
    }
    return
  }
  func.func private @fn_f1(%0: memref<2x2xi64>) {
    %1 = arith.constant 0 : i64
    affine.for %2 = 0 to 2 {
      affine.for %3 = 0 to 2 {
        affine.store %1, %0[%2, %3] : memref<2x2xi64>
      }
    }
    return
  }
  func.func @run_inputs() {
    %0 = arith.constant 1 : i64
    %1 = arith.constant dense<0> : tensor<1xi32>
    func.call @main(%0, %1) : (i64, tensor<1xi32>) -> ()
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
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
  func.func private @printOpen()
  func.func private @printClose()
}
