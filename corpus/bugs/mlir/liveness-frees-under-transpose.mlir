// wrong-result in optimize-allocation-liveness
// only the transformed program reaches undefined behaviour: a use of memory after its end
// version: LLVM version 21.1.8
// input: [[[1]]], 0
// expected: none | args [[[0]]], 0
// actual: undefined: a use of memory after its end
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(buffer-deallocation-pipeline,func.func(optimize-allocation-liveness))' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,arith-expand,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: 0
// CHECK-NEXT: )

module {
  func.func @main(%0: memref<1x1x1xi64>, %1: i64) {
    %2 = memref.alloc() : memref<1x1x1xi64>
    linalg.fill ins(%1 : i64) outs(%2 : memref<1x1x1xi64>)
    %3 = memref.transpose %2 (d0, d1, d2) -> (d0, d2, d1) : memref<1x1x1xi64> to memref<1x1x1xi64, strided<[1, 1, 1], offset: 0>>
    memref.copy %3, %0 : memref<1x1x1xi64, strided<[1, 1, 1], offset: 0>> to memref<1x1x1xi64>
    return
  }
  func.func @run_inputs() {
    %0 = memref.alloc() : memref<1x1x1xi64>
    %1 = arith.constant 0 : index
    %2 = arith.constant 1 : i64
    memref.store %2, %0[%1, %1, %1] : memref<1x1x1xi64>
    %3 = arith.constant 0 : i64
    func.call @main(%0, %3) : (memref<1x1x1xi64>, i64) -> ()
    %4 = arith.constant 0 : index
    %5 = arith.constant 1 : index
    %6 = arith.constant 1 : index
    scf.for %7 = %4 to %6 step %5 {
      %8 = arith.constant 1 : index
      scf.for %9 = %4 to %8 step %5 {
        %10 = arith.constant 1 : index
        scf.for %11 = %4 to %10 step %5 {
          %12 = memref.load %0[%7, %9, %11] : memref<1x1x1xi64>
          func.call @print_i64(%12) : (i64) -> ()
        }
      }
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
  func.func private @printClose()
}
