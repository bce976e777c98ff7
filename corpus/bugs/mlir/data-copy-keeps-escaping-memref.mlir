// wrong-result in affine-data-copy-generate
// argument 2, element [0]: expected 0, got 7
// version: Debian LLVM version 19.1.7
// input: 0, 1, [7]
// expected: none | args 0, 1, [0]
// actual: none | args 0, 1, [7]
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-data-copy-generate{generate-dma=false fast-mem-space=0}))' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: 0
// CHECK-NEXT: )

module {
  func.func @main(%0: i8, %1: i32, %2: memref<1xi8>) {
    %3 = arith.index_cast %1 : i32 to index
    affine.for %5 = 0 to %3 step 1 {
      %6 = affine.load %2[%5] : memref<1xi8>
      affine.store %0, %2[%5] : memref<1xi8>
      %7 = memref.cast %2 : memref<1xi8> to memref<1xi8, strided<[?], offset: ?>>
      func.call @fn_f1(%7) : (memref<1xi8, strided<[?], offset: ?>>) -> ()
      affine.yield
    }
    return
  }
  func.func private @fn_f1(%0: memref<1xi8, strided<[?], offset: ?>>) {
    return
  }
  func.func @run_inputs() {
    %0 = arith.constant 0 : i8
    %1 = arith.constant 1 : i32
    %2 = memref.alloc() : memref<1xi8>
    %3 = arith.constant 0 : index
    %4 = arith.constant 7 : i8
    memref.store %4, %2[%3] : memref<1xi8>
    func.call @main(%0, %1, %2) : (i8, i32, memref<1xi8>) -> ()
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    %5 = arith.constant 0 : index
    %6 = arith.constant 1 : index
    %7 = arith.constant 1 : index
    scf.for %8 = %5 to %7 step %6 {
      %9 = memref.load %2[%8] : memref<1xi8>
      func.call @print_i8(%9) : (i8) -> ()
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
