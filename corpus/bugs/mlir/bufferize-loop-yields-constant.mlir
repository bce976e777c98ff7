// wrong-result in one-shot-bufferize
// only the transformed program reaches undefined behaviour: a write to a constant global
// version: LLVM version 21.1.8
// input: 1, 0, [[4]], [[1]], 1
// expected: none
// actual: undefined: a write to a constant global
// Not confirmed on the JIT: it fails there without the passes too.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops})' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,arith-expand,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: )

module {
  func.func @main(%0: i8, %1: i8, %2: tensor<1x1xi8>, %3: tensor<1x1xi8>, %4: i8) {
    %5 = scf.for %8 = %1 to %0 step %4 iter_args(%7 = %2) -> (tensor<1x1xi8>) : i8 {
      %9 = arith.constant dense<0> : tensor<1x1xi8>
      scf.yield %9 : tensor<1x1xi8>
    }
    %12 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%3 : tensor<1x1xi8>) outs(%5 : tensor<1x1xi8>) {
    ^bb0(%11: i8, %10: i8):
      %13 = arith.maxui %10, %11 : i8
      linalg.yield %13 : i8
    } -> tensor<1x1xi8>
    return
  }
  func.func @run_inputs() {
    %0 = arith.constant 1 : i8
    %1 = arith.constant 0 : i8
    %2 = arith.constant dense<4> : tensor<1x1xi8>
    %3 = arith.constant dense<1> : tensor<1x1xi8>
    %4 = arith.constant 1 : i8
    func.call @main(%0, %1, %2, %3, %4) : (i8, i8, tensor<1x1xi8>, tensor<1x1xi8>, i8) -> ()
    func.call @printClose() : () -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @printI64(i64)
  func.func private @printNewline()
  func.func private @printClose()
}
