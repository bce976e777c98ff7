// wrong-result in tosa-to-arith
// result 0, element [2]: expected nan, got 0.0
// version: LLVM version 21.1.8
// input: [0], [-5.0, -6.0, -inf]
// expected: [-0.0, -0.0, nan]
// actual: [0.0, 0.0, 0.0]
// Not confirmed on the JIT: it fails there without the passes too.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(tosa-to-arith)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(func.func(tosa-to-linalg-named,tosa-to-linalg),tosa-to-arith{include-apply-rescale},tosa-to-tensor,convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: 2147483648
// CHECK-NEXT: 2147483648
// CHECK-NEXT: {{.*}}
// CHECK-NEXT: )

module {
  func.func @main(%0: tensor<1xi32>, %1: tensor<3xf32>) -> (tensor<3xf32>) {
    %2 = arith.constant 0.0 : f32
    %3 = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
    %4 = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
    %5 = "tosa.mul"(%1, %3, %4) {} : (tensor<3xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<3xf32>
    return %5 : tensor<3xf32>
  }
  func.func @run_inputs() {
    %0 = arith.constant dense<0> : tensor<1xi32>
    %1 = arith.constant dense<[-5.0, -6.0, 0xFF800000]> : tensor<3xf32>
    %2 = func.call @main(%0, %1) : (tensor<1xi32>, tensor<3xf32>) -> (tensor<3xf32>)
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    %3 = index.constant 0
    %4 = index.constant 1
    %5 = index.constant 3
    scf.for %6 = %3 to %5 step %4 {
      %7 = tensor.extract %2[%6] : tensor<3xf32>
      func.call @print_f32(%7) : (f32) -> ()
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
