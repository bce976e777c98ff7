// wrong-result in fold-memref-alias-ops
// only the transformed program reaches undefined behaviour: a memref access out of bounds
// version: Debian LLVM version 19.1.7
// input: 0, 2, 0.0, [[[[0.0]], [[0.0]], [[0.0]]], [[[0.0]], [[0.0]], [[0.0]]], [[[0.0]], [[0.0]], [[0.0]]]]
// expected: none | args 0, 2, 0.0, [[[[0.0]], [[0.0]], [[0.0]]], [[[0.0]], [[0.0]], [[0.0]]], [[[0.0]], [[0.0]], [[0.0]]]]
// actual: undefined: a memref access out of bounds
// Not confirmed on the JIT: it gives the expected values there, as undefined behaviour and uninitialized memory may.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(fold-memref-alias-ops)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,arith-expand,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: )

module {
  func.func @main(%0: i64, %1: i64, %2: f64, %3: memref<3x3x1x1xf64>) {
    %4 = arith.index_cast %0 : i64 to index
    %5 = arith.index_cast %1 : i64 to index
    %6 = memref.transpose %3 (d0, d1, d2, d3) -> (d3, d0, d1, d2) : memref<3x3x1x1xf64> to memref<1x3x3x1xf64, strided<[1, 3, 1, 1], offset: 0>>
    %7 = memref.cast %6 : memref<1x3x3x1xf64, strided<[1, 3, 1, 1], offset: 0>> to memref<1x3x3x1xf64, strided<[?, ?, ?, ?], offset: ?>>
    %8 = memref.subview %7[0, 0, %5, 0] [1, 3, 1, 1] [1, 1, 1, 1] : memref<1x3x3x1xf64, strided<[?, ?, ?, ?], offset: ?>> to memref<1x3x1xf64, strided<[?, ?, ?], offset: ?>>
    memref.store %2, %8[%4, %5, %4] : memref<1x3x1xf64, strided<[?, ?, ?], offset: ?>>
    return
  }
  func.func @run_inputs() {
    %0 = arith.constant 0 : i64
    %1 = arith.constant 2 : i64
    %2 = arith.constant 0.0 : f64
    %3 = memref.alloc() : memref<3x3x1x1xf64>
    %4 = arith.constant 0 : index
    %5 = arith.constant 1 : index
    %6 = arith.constant 2 : index
    %7 = arith.constant 0.0 : f64
    memref.store %7, %3[%4, %4, %4, %4] : memref<3x3x1x1xf64>
    %8 = arith.constant 0.0 : f64
    memref.store %8, %3[%4, %5, %4, %4] : memref<3x3x1x1xf64>
    %9 = arith.constant 0.0 : f64
    memref.store %9, %3[%4, %6, %4, %4] : memref<3x3x1x1xf64>
    %10 = arith.constant 0.0 : f64
    memref.store %10, %3[%5, %4, %4, %4] : memref<3x3x1x1xf64>
    %11 = arith.constant 0.0 : f64
    memref.store %11, %3[%5, %5, %4, %4] : memref<3x3x1x1xf64>
    %12 = arith.constant 0.0 : f64
    memref.store %12, %3[%5, %6, %4, %4] : memref<3x3x1x1xf64>
    %13 = arith.constant 0.0 : f64
    memref.store %13, %3[%6, %4, %4, %4] : memref<3x3x1x1xf64>
    %14 = arith.constant 0.0 : f64
    memref.store %14, %3[%6, %5, %4, %4] : memref<3x3x1x1xf64>
    %15 = arith.constant 0.0 : f64
    memref.store %15, %3[%6, %6, %4, %4] : memref<3x3x1x1xf64>
    func.call @main(%0, %1, %2, %3) : (i64, i64, f64, memref<3x3x1x1xf64>) -> ()
    %16 = arith.constant 0 : index
    %17 = arith.constant 1 : index
    %18 = arith.constant 3 : index
    scf.for %19 = %16 to %18 step %17 {
      %20 = arith.constant 3 : index
      scf.for %21 = %16 to %20 step %17 {
        %22 = arith.constant 1 : index
        scf.for %23 = %16 to %22 step %17 {
          %24 = arith.constant 1 : index
          scf.for %25 = %16 to %24 step %17 {
            %26 = memref.load %3[%19, %21, %23, %25] : memref<3x3x1x1xf64>
            func.call @print_f64(%26) : (f64) -> ()
          }
        }
      }
    }
    func.call @printClose() : () -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @print_f64(%0: f64) {
    %1 = arith.bitcast %0 : f64 to i64
    func.call @printI64(%1) : (i64) -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @printI64(i64)
  func.func private @printNewline()
  func.func private @printClose()
}
