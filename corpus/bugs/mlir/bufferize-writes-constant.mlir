// wrong-result in one-shot-bufferize
// only the transformed program reaches undefined behaviour: a write to a constant global
// version: LLVM version 21.1.8
// input: 0, [[0]]
// expected: none
// actual: undefined: a write to a constant global
// Not confirmed on the JIT: MLIR cannot lower it ('bufferization.to_tensor' op to_tensor ops without `restrict` are not supported by One-Shot Analysis).

// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,arith-expand,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: )

module {
  func.func @main(%0: i64, %1: tensor<1x1xi64>) {
    %2 = arith.index_cast %0 : i64 to index
    %3 = scf.index_switch %2 -> tensor<1x1xi64>
    default {
      %4 = arith.constant dense<0> : tensor<1x1xi64>
      scf.yield %4 : tensor<1x1xi64>
    }
    %7 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%1 : tensor<1x1xi64>) outs(%3 : tensor<1x1xi64>) {
    ^bb0(%6: i64, %5: i64):
      %8 = arith.addi %5, %6 : i64
      linalg.yield %8 : i64
    } -> tensor<1x1xi64>
    return
  }
  func.func @run_inputs() {
    %0 = arith.constant 0 : i64
    %1 = arith.constant dense<0> : tensor<1x1xi64>
    func.call @main(%0, %1) : (i64, tensor<1x1xi64>) -> ()
    func.call @printClose() : () -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @printI64(i64)
  func.func private @printNewline()
  func.func private @printClose()
}
