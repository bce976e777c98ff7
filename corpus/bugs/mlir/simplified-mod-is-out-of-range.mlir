// wrong-result in affine-simplify-structures
// result 0: expected 1, got 2
// version: Debian LLVM version 19.1.7
// input: [0], 0
// expected: 1
// actual: 2
// Not confirmed on the JIT: it fails there without the passes too.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-simplify-structures))' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: 1
// CHECK-NEXT: )

module {
  func.func @main(%0: tensor<1xi32>, %1: i8) -> (i64) {
    %2 = arith.index_cast %1 : i8 to index
    %3 = affine.apply affine_map<()[s0] -> ((((s0 - (s0 + 1)) floordiv 2) mod 2))>()[%2]
    %4 = arith.index_cast %3 : index to i64
    return %4 : i64
  }
  func.func @run_inputs() {
    %0 = arith.constant dense<0> : tensor<1xi32>
    %1 = arith.constant 0 : i8
    %2 = func.call @main(%0, %1) : (tensor<1xi32>, i8) -> (i64)
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    func.call @print_i64(%2) : (i64) -> ()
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
