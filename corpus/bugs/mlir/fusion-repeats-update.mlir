// wrong-result in linalg-fuse-elementwise-ops
// result 0, element [1, 0]: expected 1, got 2
// version: LLVM version 21.1.8
// input: [0, 4], 1, [[1, 2], [3, 4]]
// expected: [[1, 2], [1, 4]]
// actual: [[1, 2], [2, 4]]
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(linalg-fuse-elementwise-ops)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,arith-expand,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: 1
// CHECK-NEXT: 2
// CHECK-NEXT: 1
// CHECK-NEXT: 4
// CHECK-NEXT: )

module {
  func.func @main(%0: tensor<2xi64>, %1: i64, %2: tensor<2x2xi64>) -> (tensor<2x2xi64>) {
    %4 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%0 : tensor<2xi64>) {
    ^bb0(%3: i64):
      %5 = arith.addi %3, %1 : i64
      linalg.yield %5 : i64
    } -> tensor<2xi64>
    %8 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%4 : tensor<2xi64>) outs(%2 : tensor<2x2xi64>) {
    ^bb0(%7: i64, %6: i64):
      %9 = arith.minui %6, %7 : i64
      linalg.yield %9 : i64
    } -> tensor<2x2xi64>
    return %8 : tensor<2x2xi64>
  }
  func.func @run_inputs() {
    %0 = arith.constant dense<[0, 4]> : tensor<2xi64>
    %1 = arith.constant 1 : i64
    %2 = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi64>
    %3 = func.call @main(%0, %1, %2) : (tensor<2xi64>, i64, tensor<2x2xi64>) -> (tensor<2x2xi64>)
    %4 = arith.constant 0 : index
    %5 = arith.constant 1 : index
    %6 = arith.constant 2 : index
    scf.for %7 = %4 to %6 step %5 {
      %8 = arith.constant 2 : index
      scf.for %9 = %4 to %8 step %5 {
        %10 = tensor.extract %3[%7, %9] : tensor<2x2xi64>
        func.call @print_i64(%10) : (i64) -> ()
      }
    }
    func.call @printClose() : () -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @print_i64(%0: i64) {
    func.call @printI64(%0) : (i64) -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @printI64(i64)
  func.func private @printNewline()
  func.func private @printClose()
}
