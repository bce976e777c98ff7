// wrong-result in affine-loop-tile
// trace entry 2: expected 0, got -1
// version: Debian LLVM version 19.1.7
// input: 0, 3, 2
// expected: none | print i64 0 | print i64 0 | print i64 0 | print i64 -1 | print i64 -1 | print i64 -1
// actual: none | print i64 0 | print i64 0 | print i64 -1 | print i64 -1 | print i64 0 | print i64 -1
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-tile{tile-size=2}))' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,arith-expand,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: -1
// CHECK-NEXT: -1
// CHECK-NEXT: -1
// CHECK-NEXT: )

module {
  func.func @main(%0: i64, %1: i32, %2: i32) {
    %3 = arith.index_cast %0 : i64 to index
    %4 = arith.index_cast %1 : i32 to index
    %5 = arith.index_cast %2 : i32 to index
    affine.for %7 = 0 to %5 step 1 {
      affine.for %9 = 0 to %4 step 1 {
        %10 = arith.subi %3, %7 : index
        %11 = arith.index_cast %10 : index to i64
        func.call @print_i64(%11) : (i64) -> ()
        affine.yield
      }
      affine.yield
    }
    return
  }
  func.func @run_inputs() {
    %0 = arith.constant 0 : i64
    %1 = arith.constant 3 : i32
    %2 = arith.constant 2 : i32
    func.call @main(%0, %1, %2) : (i64, i32, i32) -> ()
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
  func.func private @printClose()
}
