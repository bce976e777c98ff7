// wrong-result in affine-parallelize
// only the transformed program reaches undefined behaviour: two iterations of a parallel loop that use one element, and one writes it
// version: Debian LLVM version 19.1.7
// input: [1.0], 0.0, 2
// expected: none | args [0.0], 0.0, 2
// actual: undefined: race
// Not confirmed on the JIT: it gives the expected values there, as undefined behaviour and uninitialized memory may.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-parallelize))' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: 0
// CHECK-NEXT: )

module {
  func.func @main(%0: memref<1xf32>, %1: f32, %2: i32) {
    %3 = arith.index_cast %2 : i32 to index
    affine.for %5 = 0 to %3 step 1 {
      affine.if affine_set<()[] : (0 - 1 >= 0)>()[] {
        affine.yield
      }
      else {
        affine.store %1, %0[0] : memref<1xf32>
        affine.yield
      }
      affine.yield
    }
    return
  }
  func.func @run_inputs() {
    %0 = memref.alloc() : memref<1xf32>
    %1 = arith.constant 0 : index
    %2 = arith.constant 1.0 : f32
    memref.store %2, %0[%1] : memref<1xf32>
    %3 = arith.constant 0.0 : f32
    %4 = arith.constant 2 : i32
    func.call @main(%0, %3, %4) : (memref<1xf32>, f32, i32) -> ()
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    %5 = arith.constant 0 : index
    %6 = arith.constant 1 : index
    %7 = arith.constant 1 : index
    scf.for %8 = %5 to %7 step %6 {
      %9 = memref.load %0[%8] : memref<1xf32>
      func.call @print_f32(%9) : (f32) -> ()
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
