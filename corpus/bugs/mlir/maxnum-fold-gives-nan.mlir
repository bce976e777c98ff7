// wrong-result in linalg-fold-unit-extent-dims
// result 0, element [0]: expected 0.0, got nan
// version: Debian LLVM version 19.1.7
// input: [1.0]
// expected: [0.0]
// actual: [nan]
// Not confirmed on the JIT: it fails there without the passes too.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(linalg-fold-unit-extent-dims)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-func-to-llvm,convert-vector-to-llvm,convert-arith-to-llvm,arith-expand,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: 0
// CHECK-NEXT: )

module {
  func.func @main(%0: tensor<1xf32>) -> (tensor<1xf32>) {
    %1 = arith.constant 0 : index
    %2 = arith.constant 0.0 : f32
    %3 = vector.transfer_read %0[%1], %2 {in_bounds = [true]} : tensor<1xf32>, vector<1xf32>
    %4 = arith.constant dense<0.0> : vector<1xf32>
    %5 = arith.constant 0x7FC00000 : f32
    %6 = vector.broadcast %5 : f32 to vector<1xf32>
    %7 = arith.maxnumf %4, %6 : vector<1xf32>
    %8 = tensor.empty() : tensor<1xf32>
    %9 = arith.constant 0 : index
    %10 = vector.transfer_write %7, %8[%9] {in_bounds = [true]} : vector<1xf32>, tensor<1xf32>
    %11 = tensor.empty() : tensor<1xf32>
    %12 = arith.constant 0 : index
    %13 = vector.transfer_write %3, %11[%12] {in_bounds = [true]} : vector<1xf32>, tensor<1xf32>
    return %10 : tensor<1xf32>
  }
  func.func @run_inputs() {
    %0 = arith.constant dense<1.0> : tensor<1xf32>
    %1 = func.call @main(%0) : (tensor<1xf32>) -> (tensor<1xf32>)
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    %2 = arith.constant 0 : index
    %3 = arith.constant 1 : index
    %4 = arith.constant 1 : index
    scf.for %5 = %2 to %4 step %3 {
      %6 = tensor.extract %1[%5] : tensor<1xf32>
      func.call @print_f32(%6) : (f32) -> ()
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
