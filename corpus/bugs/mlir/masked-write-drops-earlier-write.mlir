// cause: 21. FoldWaw drops an earlier transfer_write though the later one stands in a vector.mask. Frequent.
// wrong-result in canonicalize
// result 0, element [0]: expected 0.0, got poison
// version: LLVM version 21.1.8
// input: [0]
// expected: [0.0]
// actual: [poison]
// Not confirmed on the JIT: it gives the expected values there, as undefined behaviour and uninitialized memory may.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(func.func(lower-vector-mask),convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-func-to-llvm,convert-vector-to-llvm,convert-arith-to-llvm,arith-expand,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: 0
// CHECK-NEXT: )

module {
  func.func @main(%0: tensor<1xi32>) -> (tensor<1xf32>) {
    %1 = arith.constant dense<0.0> : vector<1xf32>
    %2 = tensor.empty() : tensor<1xf32>
    %3 = arith.constant 0 : index
    %4 = arith.constant 1 : index
    %5 = vector.create_mask %4 : vector<1xi1>
    %6 = arith.constant dense<true> : vector<1xi1>
    %7 = arith.xori %5, %6 : vector<1xi1>
    %8 = vector.mask %5 { vector.transfer_write %1, %2[%3] {in_bounds = [true]} : vector<1xf32>, tensor<1xf32> } : vector<1xi1> -> tensor<1xf32>
    %9 = vector.mask %7 { vector.transfer_write %1, %8[%3] {in_bounds = [true]} : vector<1xf32>, tensor<1xf32> } : vector<1xi1> -> tensor<1xf32>
    return %9 : tensor<1xf32>
  }
  func.func @run_inputs() {
    %0 = arith.constant dense<0> : tensor<1xi32>
    %1 = func.call @main(%0) : (tensor<1xi32>) -> (tensor<1xf32>)
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    %2 = arith.constant 0 : index
    %3 = arith.constant 1 : index
    %4 = arith.constant 1 : index
    scf.for %5 = %2 to %4 step %3 {
      %6 = tensor.extract %1[%5] : tensor<1xf32>
      func.call @print_f32(%6) : (f32) -> ()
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
  func.func private @printOpen()
  func.func private @printClose()
}
