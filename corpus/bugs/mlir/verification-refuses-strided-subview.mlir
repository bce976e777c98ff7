// wrong-result in generate-runtime-verification
// expected a return, got a failed assert with code 0
// version: Debian LLVM version 19.1.7
// input: [1.0, 2.0], 1
// expected: none | args [1.0, 2.0], 1
// actual: trap assert 0 | args [1.0, 2.0], 1
// Confirmed on the JIT: with the passes it ends with SIGABRT, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(generate-runtime-verification)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: 1065353216
// CHECK-NEXT: 1073741824
// CHECK-NEXT: )

module {
  func.func @main(%0: memref<2xf32>, %1: i64) {
    %2 = arith.index_cast %1 : i64 to index
    %3 = memref.subview %0[%2] [1] [2] : memref<2xf32> to memref<1xf32, strided<[2], offset: ?>>
    return
  }
  func.func @run_inputs() {
    %0 = memref.alloc() : memref<2xf32>
    %1 = arith.constant 0 : index
    %2 = arith.constant 1 : index
    %3 = arith.constant 1.0 : f32
    memref.store %3, %0[%1] : memref<2xf32>
    %4 = arith.constant 2.0 : f32
    memref.store %4, %0[%2] : memref<2xf32>
    %5 = arith.constant 1 : i64
    func.call @main(%0, %5) : (memref<2xf32>, i64) -> ()
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    %6 = arith.constant 0 : index
    %7 = arith.constant 1 : index
    %8 = arith.constant 2 : index
    scf.for %9 = %6 to %8 step %7 {
      %10 = memref.load %0[%9] : memref<2xf32>
      func.call @print_f32(%10) : (f32) -> ()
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
