// wrong-result in linalg-specialize-generic-ops
// result 0: expected 0, got 1
// version: Debian LLVM version 19.1.7
// input: [1]
// expected: 0 | args [1]
// actual: 1 | args [1]
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(linalg-specialize-generic-ops)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,arith-expand,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: 0
// CHECK-NEXT: 1
// CHECK-NEXT: )

module {
  func.func @main(%0: memref<1xi8>) -> (i8) {
    %1 = arith.constant 0 : i8
    %2 = memref.alloc() : memref<1xi8>
    linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%0 : memref<1xi8>) outs(%2 : memref<1xi8>) {
    ^bb0(%4: i8, %3: i8):
      %5 = arith.muli %4, %1 : i8
      linalg.yield %5 : i8
    }
    %6 = memref.alloc() : memref<i8>
    %7 = arith.constant 0 : i8
    linalg.fill ins(%7 : i8) outs(%6 : memref<i8>)
    linalg.reduce ins(%2 : memref<1xi8>) outs(%6 : memref<i8>) dimensions = [0] (%8: i8, %9: i8) {
      %10 = arith.addi %9, %8 : i8
      linalg.yield %10 : i8
    }
    %11 = memref.load %6[] : memref<i8>
    return %11 : i8
  }
  func.func @run_inputs() {
    %0 = memref.alloc() : memref<1xi8>
    %1 = arith.constant 0 : index
    %2 = arith.constant 1 : i8
    memref.store %2, %0[%1] : memref<1xi8>
    %3 = func.call @main(%0) : (memref<1xi8>) -> (i8)
    func.call @print_i8(%3) : (i8) -> ()
    %4 = arith.constant 0 : index
    %5 = arith.constant 1 : index
    %6 = arith.constant 1 : index
    scf.for %7 = %4 to %6 step %5 {
      %8 = memref.load %0[%7] : memref<1xi8>
      func.call @print_i8(%8) : (i8) -> ()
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
  func.func private @printClose()
}
