// wrong-result in canonicalize
// only the transformed program reaches undefined behaviour: run-time sizes that do not fit an op or a type
// version: LLVM version 21.1.8
// input: [6, 6], [0], 1, 1, 0
// expected: [6, 6]
// actual: undefined: shape-mismatch
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: 2
// CHECK-NEXT: 6
// CHECK-NEXT: 6
// CHECK-NEXT: )

module {
  func.func @main(%0: tensor<?xi32>, %1: tensor<1xi32>, %2: i64, %3: i64, %4: i64) -> (tensor<?xi32>) {
    %5 = arith.index_cast %2 : i64 to index
    %6 = arith.index_cast %3 : i64 to index
    %7 = arith.index_cast %4 : i64 to index
    %8 = tensor.cast %1 : tensor<1xi32> to tensor<?xi32>
    %9 = scf.for %12 = %7 to %5 step %6 iter_args(%11 = %8) -> (tensor<?xi32>) {
      scf.yield %0 : tensor<?xi32>
    }
    return %9 : tensor<?xi32>
  }
  func.func @run_inputs() {
    %0 = arith.constant dense<6> : tensor<2xi32>
    %1 = tensor.cast %0 : tensor<2xi32> to tensor<?xi32>
    %2 = arith.constant dense<0> : tensor<1xi32>
    %3 = arith.constant 1 : i64
    %4 = arith.constant 1 : i64
    %5 = arith.constant 0 : i64
    %6 = func.call @main(%1, %2, %3, %4, %5) : (tensor<?xi32>, tensor<1xi32>, i64, i64, i64) -> (tensor<?xi32>)
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    %7 = arith.constant 0 : index
    %8 = tensor.dim %6, %7 : tensor<?xi32>
    func.call @print_index(%8) : (index) -> ()
    %9 = arith.constant 0 : index
    %10 = arith.constant 1 : index
    %11 = arith.constant 0 : index
    %12 = tensor.dim %6, %11 : tensor<?xi32>
    scf.for %13 = %9 to %12 step %10 {
      %14 = tensor.extract %6[%13] : tensor<?xi32>
      func.call @print_i32(%14) : (i32) -> ()
    }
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
  func.func private @print_index(%0: index) {
    %1 = arith.index_cast %0 : index to i64
    func.call @printI64(%1) : (i64) -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @printI64(i64)
  func.func private @printNewline()
  func.func private @printOpen()
  func.func private @printClose()
}
