// wrong-result in one-shot-bufferize
// result 0, element [0]: expected 7, got 0
// version: Debian LLVM version 19.1.7
// input: [7], 0, 0
// expected: [7]
// actual: [0]
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops})' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: 7
// CHECK-NEXT: )

module {
  func.func @main(%0: tensor<1xi64>, %1: i64, %2: i64) -> (tensor<1xi64>) {
    %3 = arith.index_cast %2 : i64 to index
    cf.br ^b0
  ^b0:
    %4 = tensor.insert %1 into %0[%3] : tensor<1xi64>
    cf.br ^b1
  ^b1:
    return %0 : tensor<1xi64>
  }
  func.func @run_inputs() {
    %0 = arith.constant dense<7> : tensor<1xi64>
    %1 = arith.constant 0 : i64
    %2 = arith.constant 0 : i64
    %3 = func.call @main(%0, %1, %2) : (tensor<1xi64>, i64, i64) -> (tensor<1xi64>)
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    %4 = arith.constant 0 : index
    %5 = arith.constant 1 : index
    %6 = arith.constant 1 : index
    scf.for %7 = %4 to %6 step %5 {
      %8 = tensor.extract %3[%7] : tensor<1xi64>
      func.call @print_i64(%8) : (i64) -> ()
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
  func.func private @printOpen()
  func.func private @printClose()
}
