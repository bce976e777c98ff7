// wrong-result in scf-for-loop-peeling
// only the transformed program reaches undefined behaviour: a memref access out of bounds
// version: Debian LLVM version 19.1.7
// input: [[0.0], [0.0]], 1, [[0.0], [0.0]], 2
// expected: none | args [[0.0], [0.0]], 1, [[0.0], [0.0]], 2
// actual: undefined: a memref access out of bounds
// Not confirmed on the JIT: it gives the expected values there, as undefined behaviour and uninitialized memory may.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(scf-for-loop-peeling{peel-front})' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,arith-expand,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: )

module {
  func.func @main(%0: memref<2x1xf32>, %1: i64, %2: memref<2x1xf32>, %3: i64) {
    %4 = arith.index_cast %1 : i64 to index
    %5 = arith.index_cast %3 : i64 to index
    %6 = arith.constant 2 : index
    scf.for %8 = %5 to %6 step %4 {
      %9 = memref.alloc() : memref<2x1xf32>
      %10 = arith.constant 0 : index
      %11 = arith.constant 1 : index
      %12 = arith.constant 2 : index
      %14 = arith.constant 1 : index
      scf.parallel (%13, %15) = (%10, %10) to (%12, %14) step (%11, %11) {
        %16 = memref.load %0[%13, %15] : memref<2x1xf32>
        %17 = memref.load %2[%13, %15] : memref<2x1xf32>
        %18 = arith.subf %16, %17 : f32
        memref.store %18, %9[%13, %15] : memref<2x1xf32>
      }
      scf.yield
    }
    return
  }
  func.func @run_inputs() {
    %0 = memref.alloc() : memref<2x1xf32>
    %1 = arith.constant 0 : index
    %2 = arith.constant 1 : index
    %3 = arith.constant 0.0 : f32
    memref.store %3, %0[%1, %1] : memref<2x1xf32>
    %4 = arith.constant 0.0 : f32
    memref.store %4, %0[%2, %1] : memref<2x1xf32>
    %5 = arith.constant 1 : i64
    %6 = memref.alloc() : memref<2x1xf32>
    %7 = arith.constant 0 : index
    %8 = arith.constant 1 : index
    %9 = arith.constant 0.0 : f32
    memref.store %9, %6[%7, %7] : memref<2x1xf32>
    %10 = arith.constant 0.0 : f32
    memref.store %10, %6[%8, %7] : memref<2x1xf32>
    %11 = arith.constant 2 : i64
    func.call @main(%0, %5, %6, %11) : (memref<2x1xf32>, i64, memref<2x1xf32>, i64) -> ()
    %12 = arith.constant 0 : index
    %13 = arith.constant 1 : index
    %14 = arith.constant 2 : index
    scf.for %15 = %12 to %14 step %13 {
      %16 = arith.constant 1 : index
      scf.for %17 = %12 to %16 step %13 {
        %18 = memref.load %0[%15, %17] : memref<2x1xf32>
        func.call @print_f32(%18) : (f32) -> ()
      }
    }
    %19 = arith.constant 0 : index
    %20 = arith.constant 1 : index
    %21 = arith.constant 2 : index
    scf.for %22 = %19 to %21 step %20 {
      %23 = arith.constant 1 : index
      scf.for %24 = %19 to %23 step %20 {
        %25 = memref.load %6[%22, %24] : memref<2x1xf32>
        func.call @print_f32(%25) : (f32) -> ()
      }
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
  func.func private @printClose()
}
