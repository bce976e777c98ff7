// wrong-result in canonicalize
// trace entry 0: expected true, got false
// version: Debian LLVM version 19.1.7
// input: 0, [0]
// expected: none | print bool true
// actual: none | print bool false
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: 1
// CHECK-NEXT: (
// CHECK-NEXT: )

module {
  func.func @main(%0: i32, %1: tensor<1xi32>) {
    %2 = arith.extsi %0 : i32 to i64
    %3 = index.casts %2 : i64 to index
    %4 = affine.apply affine_map<()[s0] -> (((2 + s0) floordiv 2))>()[%3]
    cf.br ^b0
  ^b0:
    cf.br ^b1(%2 : i64)
  ^b1(%5: i64):
    cf.br ^b2(%5 : i64)
  ^b2(%6: i64):
    %7 = index.casts %6 : i64 to index
    %8 = index.sub %7, %4
    %9 = index.constant 0
    %10 = index.cmp ugt(%8, %9)
    func.call @print_i1(%10) : (i1) -> ()
    cf.br ^b3
  ^b3:
    cf.br ^b4
  ^b4:
    cf.br ^b5
  ^b5:
    cf.br ^b6
  ^b6:
    return
  }
  func.func @run_inputs() {
    %0 = arith.constant 0 : i32
    %1 = arith.constant dense<0> : tensor<1xi32>
    func.call @main(%0, %1) : (i32, tensor<1xi32>) -> ()
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    func.call @printClose() : () -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @print_i1(%0: i1) {
    %1 = arith.extui %0 : i1 to i64
    func.call @printI64(%1) : (i64) -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @printI64(i64)
  func.func private @printNewline()
  func.func private @printOpen()
  func.func private @printClose()
}
