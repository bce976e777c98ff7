// wrong-result in canonicalize
// argument 2, element [0]: expected 0, got 4
// version: Debian LLVM version 19.1.7
// input: 0, [0], [4]
// expected: none | args 0, [0], [0]
// actual: none | args 0, [0], [4]
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: 0
// CHECK-NEXT: )

module {
  func.func @main(%0: i64, %1: tensor<1xi32>, %2: memref<1xi64>) {
    linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%2 : memref<1xi64>) outs(%2 : memref<1xi64>) {
    ^bb0(%3: i64, %4: i64):
      linalg.yield %0 : i64
    }
    return
  }
  func.func @run_inputs() {
    %0 = arith.constant 0 : i64
    %1 = arith.constant dense<0> : tensor<1xi32>
    %2 = memref.alloc() : memref<1xi64>
    %3 = arith.constant 0 : index
    %4 = arith.constant 4 : i64
    memref.store %4, %2[%3] : memref<1xi64>
    func.call @main(%0, %1, %2) : (i64, tensor<1xi32>, memref<1xi64>) -> ()
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    %5 = arith.constant 0 : index
    %6 = arith.constant 1 : index
    %7 = arith.constant 1 : index
    scf.for %8 = %5 to %7 step %6 {
      %9 = memref.load %2[%8] : memref<1xi64>
      func.call @print_i64(%9) : (i64) -> ()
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
