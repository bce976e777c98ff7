// wrong-result in one-shot-bufferize
// result 0, element [0]: expected 0, got 1
// version: Debian LLVM version 19.1.7
// input: [1]
// expected: [0]
// actual: [1]
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=fully-dynamic-layout-map analysis-heuristic=bottom-up-from-terminators})' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,arith-expand,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: 0
// CHECK-NEXT: )

module {
  func.func @main(%0: tensor<1xi64>) -> (tensor<1xi64>) {
    %1, %2 = func.call @fn_f1() : () -> (tensor<1xi64>, tensor<1xi64>)
    %5 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%0 : tensor<1xi64>) outs(%2 : tensor<1xi64>) {
    ^bb0(%4: i64, %3: i64):
      %6 = arith.addi %3, %4 : i64
      linalg.yield %6 : i64
    } -> tensor<1xi64>
    return %1 : tensor<1xi64>
  }
  func.func private @fn_f1() -> (tensor<1xi64>, tensor<1xi64>) {
    %0 = arith.constant dense<0> : tensor<1xi64>
    %1 = arith.constant dense<1> : tensor<1xi64>
    %2 = tensor.empty() : tensor<1xi64>
    %6 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%0, %1 : tensor<1xi64>, tensor<1xi64>) outs(%2 : tensor<1xi64>) {
    ^bb0(%4: i64, %5: i64, %3: i64):
      %7 = arith.divsi %4, %5 : i64
      linalg.yield %7 : i64
    } -> tensor<1xi64>
    return %6, %6 : tensor<1xi64>, tensor<1xi64>
  }
  func.func @run_inputs() {
    %0 = arith.constant dense<1> : tensor<1xi64>
    %1 = func.call @main(%0) : (tensor<1xi64>) -> (tensor<1xi64>)
    %2 = arith.constant 0 : index
    %3 = arith.constant 1 : index
    %4 = arith.constant 1 : index
    scf.for %5 = %2 to %4 step %3 {
      %6 = tensor.extract %1[%5] : tensor<1xi64>
      func.call @print_i64(%6) : (i64) -> ()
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
