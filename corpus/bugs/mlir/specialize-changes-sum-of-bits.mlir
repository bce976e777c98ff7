// wrong-result in linalg-specialize-generic-ops
// result 0, element [1, 0]: expected 0, got -1
// version: LLVM version 21.1.8
// input: [[true, false], [true, true]], [[true, false], [true, false]]
// expected: [[true, false], [false, false]]
// actual: [[true, false], [true, false]]
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(linalg-specialize-generic-ops)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: 1
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: )

module {
  func.func @main(%0: tensor<2x2xi1>, %1: tensor<2x2xi1>) -> (tensor<2x2xi1>) {
    %2 = tensor.empty() : tensor<2x2xi1>
    %3 = arith.constant false
    %4 = linalg.fill ins(%3 : i1) outs(%2 : tensor<2x2xi1>) -> tensor<2x2xi1>
    %5 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d2, d1)>, affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"]} ins(%0, %1 : tensor<2x2xi1>, tensor<2x2xi1>) outs(%4 : tensor<2x2xi1>) {
    ^bb0(%6: i1, %7: i1, %8: i1):
      %9 = arith.muli %6, %7 : i1
      %10 = arith.addi %8, %9 : i1
      linalg.yield %10 : i1
    } -> tensor<2x2xi1>
    return %5 : tensor<2x2xi1>
  }
  func.func @run_inputs() {
    %0 = arith.constant dense<[[true, false], [true, true]]> : tensor<2x2xi1>
    %1 = arith.constant dense<[[true, false], [true, false]]> : tensor<2x2xi1>
    %2 = func.call @main(%0, %1) : (tensor<2x2xi1>, tensor<2x2xi1>) -> (tensor<2x2xi1>)
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    %3 = arith.constant 0 : index
    %4 = arith.constant 1 : index
    %5 = arith.constant 2 : index
    scf.for %6 = %3 to %5 step %4 {
      %7 = arith.constant 2 : index
      scf.for %8 = %3 to %7 step %4 {
        %9 = tensor.extract %2[%6, %8] : tensor<2x2xi1>
        func.call @print_i1(%9) : (i1) -> ()
      }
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
