// wrong-result in affine-loop-unroll
// only the transformed program reaches undefined behaviour: a memref access out of bounds
// version: Debian LLVM version 19.1.7
// input: 0, [0.0]
// expected: none | args 0, [0.0]
// actual: undefined: a memref access out of bounds
// Not confirmed on the JIT: it gives the expected values there, as undefined behaviour and uninitialized memory may.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-unroll))' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,arith-expand,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: 0
// CHECK-NEXT: )

module {
  func.func @main(%0: i32, %1: memref<1xf64>) {
    %2 = arith.index_cast %0 : i32 to index
    affine.for %4 = 1 to %2 step 1 {
      %5 = affine.load %1[%4] : memref<1xf64>
      affine.yield
    }
    return
  }
  func.func @run_inputs() {
    %0 = arith.constant 0 : i32
    %1 = memref.alloc() : memref<1xf64>
    %2 = arith.constant 0 : index
    %3 = arith.constant 0.0 : f64
    memref.store %3, %1[%2] : memref<1xf64>
    func.call @main(%0, %1) : (i32, memref<1xf64>) -> ()
    %4 = arith.constant 0 : index
    %5 = arith.constant 1 : index
    %6 = arith.constant 1 : index
    scf.for %7 = %4 to %6 step %5 {
      %8 = memref.load %1[%7] : memref<1xf64>
      func.call @print_f64(%8) : (f64) -> ()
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
