// wrong-result in one-shot-bufferize
// only the transformed program reaches undefined behaviour: two iterations of a parallel loop that use one element, and one writes it
// version: LLVM version 21.1.8
// input: 1, 2, 0, [1.0], 0, 0.0
// expected: none
// actual: undefined: race
// Not confirmed on the JIT: it gives the expected values there, as undefined behaviour and uninitialized memory may.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map analysis-heuristic=bottom-up-from-terminators})' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: )

module {
  func.func @main(%0: i64, %1: i64, %2: i64, %3: tensor<1xf32>, %4: i64, %5: f32) {
    %6 = arith.index_cast %0 : i64 to index
    %7 = arith.index_cast %1 : i64 to index
    %8 = arith.index_cast %2 : i64 to index
    %9 = arith.index_cast %4 : i64 to index
    scf.parallel (%10) = (%8) to (%7) step (%6) {
      %11 = tensor.insert %5 into %3[%9] : tensor<1xf32>
    }
    return
  }
  func.func @run_inputs() {
    %0 = arith.constant 1 : i64
    %1 = arith.constant 2 : i64
    %2 = arith.constant 0 : i64
    %3 = arith.constant dense<1.0> : tensor<1xf32>
    %4 = arith.constant 0 : i64
    %5 = arith.constant 0.0 : f32
    func.call @main(%0, %1, %2, %3, %4, %5) : (i64, i64, i64, tensor<1xf32>, i64, f32) -> ()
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
