// input: [[1.0]], 0.0, [[1.0]]
// expected: none

// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize,convert-vector-to-scf{full-unroll})' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-func-to-llvm,convert-vector-to-llvm,convert-arith-to-llvm,arith-expand,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: )

module {
  func.func @main(%0: tensor<1x1xf32>, %1: f32, %2: tensor<1x1xf32>) {
    %3 = arith.constant 0 : index
    %4 = arith.constant 0.0 : f32
    %5 = vector.transfer_read %0[%3, %3], %4 {in_bounds = [true, true]} : tensor<1x1xf32>, vector<1x1xf32>
    %6 = arith.constant 0 : index
    %7 = arith.constant 0.0 : f32
    %8 = vector.transfer_read %2[%6, %6], %7 {in_bounds = [true, true]} : tensor<1x1xf32>, vector<1x1xf32>
    %9 = tensor.empty() : tensor<1x1xf32>
    %10 = arith.constant 0 : index
    %11 = vector.transfer_write %5, %9[%10, %10] {in_bounds = [true, true]} : vector<1x1xf32>, tensor<1x1xf32>
    %12 = vector.insert %1, %8[0, 0] : f32 into vector<1x1xf32>
    %13 = tensor.empty() : tensor<1x1xf32>
    %14 = arith.constant 0 : index
    %15 = vector.transfer_write %12, %13[%14, %14] {in_bounds = [true, true]} : vector<1x1xf32>, tensor<1x1xf32>
    return
  }
  func.func @run_inputs() {
    %0 = arith.constant dense<1.0> : tensor<1x1xf32>
    %1 = arith.constant 0.0 : f32
    %2 = arith.constant dense<1.0> : tensor<1x1xf32>
    func.call @main(%0, %1, %2) : (tensor<1x1xf32>, f32, tensor<1x1xf32>) -> ()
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
