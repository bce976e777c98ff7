// cause: 19 and 21. A transfer_write with a mask operand is taken to overwrite all of its destination, so that is not copied.
// wrong-result in one-shot-bufferize
// result 0, element [0]: expected 0.0, got poison
// version: LLVM version 21.1.8
// input: [0], [1.0], true
// expected: [0.0]
// actual: [poison]
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-func-to-llvm,convert-vector-to-llvm,convert-arith-to-llvm,arith-expand,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: 0
// CHECK-NEXT: )

module {
  func.func @main(%0: tensor<1xi32>, %1: tensor<1xf32>, %2: i1) -> (tensor<1xf32>) {
    %3 = scf.if %2 -> (tensor<1xf32>) {
      %4 = arith.constant dense<0.0> : vector<1xf32>
      %5 = tensor.empty() : tensor<1xf32>
      %6 = arith.constant 0 : index
      %7 = vector.constant_mask [1] : vector<1xi1>
      %8 = arith.constant dense<true> : vector<1xi1>
      %9 = arith.xori %7, %8 : vector<1xi1>
      %10 = vector.transfer_write %4, %5[%6], %7 {in_bounds = [true]} : vector<1xf32>, tensor<1xf32>
      %11 = vector.transfer_write %4, %10[%6], %9 {in_bounds = [true]} : vector<1xf32>, tensor<1xf32>
      scf.yield %11 : tensor<1xf32>
    }
    else {
      scf.yield %1 : tensor<1xf32>
    }
    return %3 : tensor<1xf32>
  }
  func.func @run_inputs() {
    %0 = arith.constant dense<0> : tensor<1xi32>
    %1 = arith.constant dense<1.0> : tensor<1xf32>
    %2 = arith.constant true
    %3 = func.call @main(%0, %1, %2) : (tensor<1xi32>, tensor<1xf32>, i1) -> (tensor<1xf32>)
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    %4 = arith.constant 0 : index
    %5 = arith.constant 1 : index
    %6 = arith.constant 1 : index
    scf.for %7 = %4 to %6 step %5 {
      %8 = tensor.extract %3[%7] : tensor<1xf32>
      func.call @print_f32(%8) : (f32) -> ()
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
