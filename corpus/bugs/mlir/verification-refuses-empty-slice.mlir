// wrong-result in generate-runtime-verification
// expected a return, got a failed assert with code 0
// version: LLVM version 21.1.8
// input: {shape=[0, 3, 2]} [], 0, 0, 0
// expected: none
// actual: trap assert 0
// Confirmed on the JIT: with the passes it ends with SIGABRT, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(generate-runtime-verification)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: )

module {
  func.func @main(%0: tensor<0x3x2xi64>, %1: i64, %2: i64, %3: i64) {
    %4 = arith.index_cast %1 : i64 to index
    %5 = arith.index_cast %2 : i64 to index
    %6 = arith.index_cast %3 : i64 to index
    %7 = tensor.extract_slice %0[%4, %5, %6] [0, 1, 1] [1, 1, 1] : tensor<0x3x2xi64> to tensor<0x1x1xi64>
    return
  }
  func.func @run_inputs() {
    %0 = arith.constant dense<> : tensor<0x3x2xi64>
    %1 = arith.constant 0 : i64
    %2 = arith.constant 0 : i64
    %3 = arith.constant 0 : i64
    func.call @main(%0, %1, %2, %3) : (tensor<0x3x2xi64>, i64, i64, i64) -> ()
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
