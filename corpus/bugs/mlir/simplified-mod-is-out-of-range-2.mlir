// wrong-result in convert-linalg-to-parallel-loops
// only the transformed program reaches undefined behaviour: an array index or offset out of range
// version: Debian LLVM version 19.1.7
// input: 0, [0, 0], [0], 0
// expected: none | args 0, [0, 0], [0], 0
// actual: none | args 0, [0, 0], [0], 0
// Not confirmed on the JIT: it gives the expected values there, as undefined behaviour and uninitialized memory may.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-linalg-to-parallel-loops)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: )

module {
  func.func @main(%0: i8, %1: memref<2xi64>, %2: tensor<1xi32>, %3: i64) {
    %4 = index.casts %0 : i8 to index
    %5 = affine.apply affine_map<()[s0] -> ((((s0 - (1 + s0)) floordiv 2) mod 2))>()[%4]
    memref.store %3, %1[%5] : memref<2xi64>
    return
  }
  func.func @run_inputs() {
    %0 = arith.constant 0 : i8
    %1 = memref.alloc() : memref<2xi64>
    %2 = index.constant 0
    %3 = index.constant 1
    %4 = arith.constant 0 : i64
    memref.store %4, %1[%2] : memref<2xi64>
    %5 = arith.constant 0 : i64
    memref.store %5, %1[%3] : memref<2xi64>
    %6 = arith.constant dense<0> : tensor<1xi32>
    %7 = arith.constant 0 : i64
    func.call @main(%0, %1, %6, %7) : (i8, memref<2xi64>, tensor<1xi32>, i64) -> ()
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    %8 = index.constant 0
    %9 = index.constant 1
    %10 = index.constant 2
    scf.for %11 = %8 to %10 step %9 {
      %12 = memref.load %1[%11] : memref<2xi64>
      func.call @print_i64(%12) : (i64) -> ()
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
