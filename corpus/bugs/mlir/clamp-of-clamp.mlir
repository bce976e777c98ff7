// cause: 19. ClampClampOptimization takes the float bounds and the wrong integer ones; it gives [min,max] where the two ranges meet in one point.
// wrong-result in tosa-layerwise-constant-fold
// result 0, element [1]: expected 0, got -16384
// version: Debian LLVM version 19.1.7
// input: [8192, -16384], [0]
// expected: [0, 0]
// actual: [0, -16384]
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(tosa-layerwise-constant-fold))' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(func.func(tosa-to-linalg-named,tosa-to-linalg),tosa-to-arith{include-apply-rescale},tosa-to-tensor,convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: )

module {
  func.func @main(%0: tensor<2xi32>, %1: tensor<1xi32>) -> (tensor<2xi32>) {
    %2 = arith.constant 0 : i32
    %3 = "tosa.clamp"(%0) {min_int = -2147483648 : i64, max_int = 0 : i64, min_fp = 0.0 : f32, max_fp = 0.0 : f32} : (tensor<2xi32>) -> tensor<2xi32>
    %4 = "tosa.clamp"(%3) {min_int = 0 : i64, max_int = 2147483647 : i64, min_fp = 0.0 : f32, max_fp = 0.0 : f32} : (tensor<2xi32>) -> tensor<2xi32>
    return %4 : tensor<2xi32>
  }
  func.func @run_inputs() {
    %0 = arith.constant dense<[8192, -16384]> : tensor<2xi32>
    %1 = arith.constant dense<0> : tensor<1xi32>
    %2 = func.call @main(%0, %1) : (tensor<2xi32>, tensor<1xi32>) -> (tensor<2xi32>)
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
