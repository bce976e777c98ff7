// wrong-result in tosa-layerwise-constant-fold
// result 0, element [0]: expected true, got false
// version: Debian LLVM version 19.1.7
// input: [0]
// expected: [true]
// actual: [false]
// Not confirmed on the JIT: it fails there without the passes too.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(tosa-layerwise-constant-fold))' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(func.func(tosa-to-linalg-named,tosa-to-linalg),tosa-to-arith{include-apply-rescale},tosa-to-tensor,convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: 1
// CHECK-NEXT: )

module {
  func.func @main(%0: tensor<1xi32>) -> (tensor<1xi1>) {
    %1 = "tosa.const"() {value = dense<2> : tensor<1xi32>} : () -> tensor<1xi32>
    %2 = "tosa.cast"(%1) {} : (tensor<1xi32>) -> tensor<1xi1>
    return %2 : tensor<1xi1>
  }
  func.func @run_inputs() {
    %0 = arith.constant dense<0> : tensor<1xi32>
    %1 = func.call @main(%0) : (tensor<1xi32>) -> (tensor<1xi1>)
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    %2 = arith.constant 0 : index
    %3 = arith.constant 1 : index
    %4 = arith.constant 1 : index
    scf.for %5 = %2 to %4 step %3 {
      %6 = tensor.extract %1[%5] : tensor<1xi1>
      func.call @print_i1(%6) : (i1) -> ()
    }
    func.call @printClose() : () -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @print_i1(%0: i1) {
    %1 = arith.extui %0 : i1 to i64
    func.call @printI64(%1) : (i64) -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @printI64(i64)
  func.func private @printNewline()
  func.func private @printOpen()
  func.func private @printClose()
}
