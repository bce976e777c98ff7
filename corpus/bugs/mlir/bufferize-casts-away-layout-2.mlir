// wrong-result in one-shot-bufferize
// only the transformed program reaches undefined behaviour: a view whose type misstates its offset or strides
// version: Debian LLVM version 19.1.7
// input: 1, [1, 4]
// expected: none
// actual: undefined: wrong-layout
// Not confirmed on the JIT: it gives the expected values there, as undefined behaviour and uninitialized memory may.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map analysis-heuristic=top-down})' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: )

module {
  func.func @main(%0: i64, %1: tensor<2xi64>) {
    %2 = arith.index_cast %0 : i64 to index
    %3 = tensor.extract_slice %1[%2] [1] [1] : tensor<2xi64> to tensor<1xi64>
    func.call @fn_f2(%3) : (tensor<1xi64>) -> ()
    return
  }
  func.func private @fn_f2(%0: tensor<1xi64>) {
    return
  }
  func.func @run_inputs() {
    %0 = arith.constant 1 : i64
    %1 = arith.constant dense<[1, 4]> : tensor<2xi64>
    func.call @main(%0, %1) : (i64, tensor<2xi64>) -> ()
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    func.call @printClose() : () -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @printI64(i64)
  func.func private @printNewline()
  func.func private @printOpen()
  func.func private @printClose()
}
