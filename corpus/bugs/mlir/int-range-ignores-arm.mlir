// wrong-result in int-range-optimizations
// result 0: expected 1, got 0
// version: Debian LLVM version 19.1.7
// input: false, [[true]], true, 1, true, 1
// expected: 1 | args false, [[true]], true, 1, true, 1
// actual: 0 | args false, [[true]], true, 1, true, 1
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(int-range-optimizations)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,arith-expand,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: 1
// CHECK-NEXT: 1
// CHECK-NEXT: )

module {
  func.func @main(%0: i1, %1: memref<1x1xi1>, %2: i1, %3: i64, %4: i1, %5: i8) -> (i64) {
    %6 = arith.index_cast %5 : i8 to index
    %7 = arith.constant 0 : i64
    %8, %9 = scf.index_switch %6 -> i1, i64
    case 0 {
      scf.yield %2, %7 : i1, i64
    }
    default {
      %10, %11 = scf.while  : () -> (memref<1x1xi1, strided<[?, ?], offset: ?>>, i1) {
        %12 = memref.cast %1 : memref<1x1xi1> to memref<1x1xi1, strided<[?, ?], offset: ?>>
        scf.condition(%0) %12, %4 : memref<1x1xi1, strided<[?, ?], offset: ?>>, i1
      } do {
      ^bb0(%13: memref<1x1xi1, strided<[?, ?], offset: ?>>, %14: i1):
        scf.yield
      }
      scf.yield %11, %3 : i1, i64
    }
    return %9 : i64
  }
  func.func @run_inputs() {
    %0 = arith.constant false
    %1 = memref.alloc() : memref<1x1xi1>
    %2 = arith.constant 0 : index
    %3 = arith.constant true
    memref.store %3, %1[%2, %2] : memref<1x1xi1>
    %4 = arith.constant true
    %5 = arith.constant 1 : i64
    %6 = arith.constant true
    %7 = arith.constant 1 : i8
    %8 = func.call @main(%0, %1, %4, %5, %6, %7) : (i1, memref<1x1xi1>, i1, i64, i1, i8) -> (i64)
    func.call @print_i64(%8) : (i64) -> ()
    %9 = arith.constant 0 : index
    %10 = arith.constant 1 : index
    %11 = arith.constant 1 : index
    scf.for %12 = %9 to %11 step %10 {
      %13 = arith.constant 1 : index
      scf.for %14 = %9 to %13 step %10 {
        %15 = memref.load %1[%12, %14] : memref<1x1xi1>
        func.call @print_i1(%15) : (i1) -> ()
      }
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
  func.func private @print_i64(%0: i64) {
    func.call @printI64(%0) : (i64) -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @printI64(i64)
  func.func private @printNewline()
  func.func private @printClose()
}
