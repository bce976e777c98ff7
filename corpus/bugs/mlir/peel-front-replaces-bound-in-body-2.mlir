// wrong-result in scf-for-loop-peeling
// only the transformed program reaches undefined behaviour: a for loop with a step below 1
// version: LLVM version 21.1.8
// input: -1, [1], 0, 0, 1
// expected: none | args -1, [0], 0, 0, 1
// actual: none | args -1, [0], 0, 0, 1
// Confirmed on the JIT: with the passes it ends with a time-out, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(scf-for-loop-peeling{peel-front skip-partial=false})' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: 0
// CHECK-NEXT: )

module {
  func.func @main(%0: i64, %1: memref<1xi8>, %2: i64, %3: i8, %4: i64) {
    %5 = arith.index_cast %0 : i64 to index
    %6 = arith.index_cast %2 : i64 to index
    %7 = arith.index_cast %4 : i64 to index
    scf.for %9 = %5 to %7 step %7 {
      memref.store %3, %1[%6] : memref<1xi8>
      scf.yield
    }
    return
  }
  func.func @run_inputs() {
    %0 = arith.constant -1 : i64
    %1 = memref.alloc() : memref<1xi8>
    %2 = arith.constant 0 : index
    %3 = arith.constant 1 : i8
    memref.store %3, %1[%2] : memref<1xi8>
    %4 = arith.constant 0 : i64
    %5 = arith.constant 0 : i8
    %6 = arith.constant 1 : i64
    func.call @main(%0, %1, %4, %5, %6) : (i64, memref<1xi8>, i64, i8, i64) -> ()
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    %7 = arith.constant 0 : index
    %8 = arith.constant 1 : index
    %9 = arith.constant 1 : index
    scf.for %10 = %7 to %9 step %8 {
      %11 = memref.load %1[%10] : memref<1xi8>
      func.call @print_i8(%11) : (i8) -> ()
    }
    func.call @printClose() : () -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @print_i8(%0: i8) {
    %1 = arith.extsi %0 : i8 to i64
    func.call @printI64(%1) : (i64) -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @printI64(i64)
  func.func private @printNewline()
  func.func private @printOpen()
  func.func private @printClose()
}
