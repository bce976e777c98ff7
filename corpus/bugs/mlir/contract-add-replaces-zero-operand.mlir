// wrong-result in canonicalize
// result 0, element [0, 0]: expected 3, got 6
// version: Debian LLVM version 19.1.7
// input: [[1.0]], [[3]], [[1]]
// expected: [[3]]
// actual: [[6]]
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-func-to-llvm,convert-vector-to-llvm,convert-arith-to-llvm,arith-expand,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: 3
// CHECK-NEXT: )

module {
  func.func @main(%0: tensor<1x1xf64>, %1: tensor<1x1xi64>, %2: tensor<1x1xi64>) -> (tensor<1x1xi64>) {
    %3 = arith.constant 0 : index
    %4 = arith.constant 0.0 : f64
    %5 = vector.transfer_read %0[%3, %3], %4 {in_bounds = [true, true]} : tensor<1x1xf64>, vector<1x1xf64>
    %6 = arith.constant 0 : index
    %7 = arith.constant 0 : i64
    %8 = vector.transfer_read %1[%6, %6], %7 {in_bounds = [true, true]} : tensor<1x1xi64>, vector<1x1xi64>
    %9 = arith.constant 0 : index
    %10 = arith.constant 0 : i64
    %11 = vector.transfer_read %2[%9, %9], %10 {in_bounds = [true, true]} : tensor<1x1xi64>, vector<1x1xi64>
    %12 = tensor.empty() : tensor<1x1xf64>
    %13 = arith.constant 0 : index
    %14 = vector.transfer_write %5, %12[%13, %13] {in_bounds = [true, true]} : vector<1x1xf64>, tensor<1x1xf64>
    %15 = arith.constant dense<0> : vector<1x1xi64>
    %16 = arith.constant dense<0> : vector<1x1xi64>
    %17 = vector.contract {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]} %11, %15, %16 : vector<1x1xi64>, vector<1x1xi64> into vector<1x1xi64>
    %18 = arith.addi %8, %17 : vector<1x1xi64>
    %19 = tensor.empty() : tensor<1x1xi64>
    %20 = arith.constant 0 : index
    %21 = vector.transfer_write %18, %19[%20, %20] {in_bounds = [true, true]} : vector<1x1xi64>, tensor<1x1xi64>
    return %21 : tensor<1x1xi64>
  }
  func.func @run_inputs() {
    %0 = arith.constant dense<1.0> : tensor<1x1xf64>
    %1 = arith.constant dense<3> : tensor<1x1xi64>
    %2 = arith.constant dense<1> : tensor<1x1xi64>
    %3 = func.call @main(%0, %1, %2) : (tensor<1x1xf64>, tensor<1x1xi64>, tensor<1x1xi64>) -> (tensor<1x1xi64>)
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    %4 = arith.constant 0 : index
    %5 = arith.constant 1 : index
    %6 = arith.constant 1 : index
    scf.for %7 = %4 to %6 step %5 {
      %8 = arith.constant 1 : index
      scf.for %9 = %4 to %8 step %5 {
        %10 = tensor.extract %3[%7, %9] : tensor<1x1xi64>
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
  func.func private @printOpen()
  func.func private @printClose()
}
