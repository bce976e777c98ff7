// wrong-result in generate-runtime-verification
// expected a return, got a failed assert with code 0
// version: Debian LLVM version 19.1.7
// input: [true], 1
// expected: none | args [true], 1
// actual: trap assert 0 | args [true], 1
// Confirmed on the JIT: with the passes it ends with SIGABRT, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(generate-runtime-verification)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: 1
// CHECK-NEXT: )

module {
  func.func @main(%0: memref<1xi1>, %1: i64) {
    %2 = arith.index_cast %1 : i64 to index
    %3 = memref.reinterpret_cast %0 to offset: [0], sizes: [2], strides: [%2] : memref<1xi1> to memref<2xi1, strided<[?], offset: 0>>
    return
  }
  func.func @run_inputs() {
    %0 = memref.alloc() : memref<1xi1>
    %1 = arith.constant 0 : index
    %2 = arith.constant true
    memref.store %2, %0[%1] : memref<1xi1>
    %3 = arith.constant 1 : i64
    func.call @main(%0, %3) : (memref<1xi1>, i64) -> ()
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    %4 = arith.constant 0 : index
    %5 = arith.constant 1 : index
    %6 = arith.constant 1 : index
    scf.for %7 = %4 to %6 step %5 {
      %8 = memref.load %0[%7] : memref<1xi1>
      func.call @print_i1(%8) : (i1) -> ()
    }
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
