// wrong-result in canonicalize
// result 0, element [0, 1, 0]: expected 1.0, got 2.0
// version: LLVM version 21.1.8
// input: [[1.0], [2.0]], [0]
// expected: [[[1.0], [1.0]], [[2.0], [2.0]]]
// actual: [[[1.0], [2.0]], [[1.0], [2.0]]]
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-func-to-llvm,convert-vector-to-llvm,convert-arith-to-llvm,arith-expand,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: 1065353216
// CHECK-NEXT: 1065353216
// CHECK-NEXT: 1073741824
// CHECK-NEXT: 1073741824
// CHECK-NEXT: )

module {
  func.func @main(%0: tensor<2x1xf32>, %1: tensor<1xi32>) -> (tensor<2x2x1xf32>) {
    %2 = arith.constant 0 : index
    %3 = arith.constant 0.0 : f32
    %4 = vector.transfer_read %0[%2, %2], %3 {in_bounds = [true, true]} : tensor<2x1xf32>, vector<2x1xf32>
    %5 = vector.broadcast %4 : vector<2x1xf32> to vector<2x2xf32>
    %6 = vector.shape_cast %5 : vector<2x2xf32> to vector<4xf32>
    %7 = vector.shape_cast %6 : vector<4xf32> to vector<2x2x1xf32>
    %8 = tensor.empty() : tensor<2x2x1xf32>
    %9 = arith.constant 0 : index
    %10 = vector.transfer_write %7, %8[%9, %9, %9] {in_bounds = [true, true, true]} : vector<2x2x1xf32>, tensor<2x2x1xf32>
    return %10 : tensor<2x2x1xf32>
  }
  func.func @run_inputs() {
    %0 = arith.constant dense<[[1.0], [2.0]]> : tensor<2x1xf32>
    %1 = arith.constant dense<0> : tensor<1xi32>
    %2 = func.call @main(%0, %1) : (tensor<2x1xf32>, tensor<1xi32>) -> (tensor<2x2x1xf32>)
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    %3 = arith.constant 0 : index
    %4 = arith.constant 1 : index
    %5 = arith.constant 2 : index
    scf.for %6 = %3 to %5 step %4 {
      %7 = arith.constant 2 : index
      scf.for %8 = %3 to %7 step %4 {
        %9 = arith.constant 1 : index
        scf.for %10 = %3 to %9 step %4 {
          %11 = tensor.extract %2[%6, %8, %10] : tensor<2x2x1xf32>
          func.call @print_f32(%11) : (f32) -> ()
        }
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
  func.func private @printOpen()
  func.func private @printClose()
}
