// wrong-result in canonicalize
// result 0, element [1]: expected 1, got 0
// version: LLVM version 21.1.8
// input: [0], [[1, 1]]
// expected: [1, 1]
// actual: [1, 0]
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(func.func(lower-vector-multi-reduction),func.func(lower-vector-mask),convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-func-to-llvm,convert-vector-to-llvm,convert-arith-to-llvm,arith-expand,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: 1
// CHECK-NEXT: 1
// CHECK-NEXT: )

module {
  func.func @main(%0: tensor<1xi32>, %1: tensor<1x2xi32>) -> (tensor<2xi32>) {
    %2 = arith.constant 0 : index
    %3 = vector.constant_mask [1, 1] : vector<1x2xi1>
    %4 = arith.constant dense<true> : vector<1x2xi1>
    %5 = arith.xori %3, %4 : vector<1x2xi1>
    %6 = arith.constant 0 : i32
    %7 = vector.transfer_read %1[%2, %2], %6, %3 {in_bounds = [true, true]} : tensor<1x2xi32>, vector<1x2xi32>
    %8 = vector.transfer_read %1[%2, %2], %6, %5 {in_bounds = [true, true]} : tensor<1x2xi32>, vector<1x2xi32>
    %9 = arith.select %3, %7, %8 : vector<1x2xi1>, vector<1x2xi32>
    %10 = arith.constant dense<0> : vector<2xi32>
    %11 = vector.constant_mask [1, 1] : vector<1x2xi1>
    %12 = arith.constant dense<true> : vector<1x2xi1>
    %13 = arith.xori %11, %12 : vector<1x2xi1>
    %14 = vector.mask %11 { vector.multi_reduction <xor>, %9, %10 [0] : vector<1x2xi32> to vector<2xi32> } : vector<1x2xi1> -> vector<2xi32>
    %15 = vector.mask %13 { vector.multi_reduction <xor>, %9, %14 [0] : vector<1x2xi32> to vector<2xi32> } : vector<1x2xi1> -> vector<2xi32>
    %16 = tensor.empty() : tensor<2xi32>
    %17 = arith.constant 0 : index
    %18 = vector.constant_mask [1] : vector<2xi1>
    %19 = arith.constant dense<true> : vector<2xi1>
    %20 = arith.xori %18, %19 : vector<2xi1>
    %21 = vector.transfer_write %15, %16[%17], %18 {in_bounds = [true]} : vector<2xi32>, tensor<2xi32>
    %22 = vector.transfer_write %15, %21[%17], %20 {in_bounds = [true]} : vector<2xi32>, tensor<2xi32>
    return %22 : tensor<2xi32>
  }
  func.func @run_inputs() {
    %0 = arith.constant dense<0> : tensor<1xi32>
    %1 = arith.constant dense<1> : tensor<1x2xi32>
    %2 = func.call @main(%0, %1) : (tensor<1xi32>, tensor<1x2xi32>) -> (tensor<2xi32>)
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    %3 = arith.constant 0 : index
    %4 = arith.constant 1 : index
    %5 = arith.constant 2 : index
    scf.for %6 = %3 to %5 step %4 {
      %7 = tensor.extract %2[%6] : tensor<2xi32>
      func.call @print_i32(%7) : (i32) -> ()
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
  func.func private @printI64(i64)
  func.func private @printNewline()
  func.func private @printOpen()
  func.func private @printClose()
}
