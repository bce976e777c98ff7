// wrong-result in affine-loop-fusion
// only the transformed program reaches undefined behaviour: a memref access out of bounds
// version: Debian LLVM version 19.1.7
// input: 0, 0, [[[1]]]
// expected: none | args 0, 0, [[[0]]]
// actual: undefined: a memref access out of bounds
// Not confirmed on the JIT: it gives the expected values there, as undefined behaviour and uninitialized memory may.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(affine-loop-fusion)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,arith-expand,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: 0
// CHECK-NEXT: )

module {
  func.func @main(%0: i32, %1: i32, %2: memref<1x1x1xi32>) {
    affine.for %4 = 0 to 1 step 1 {
      affine.for %6 = 0 to 1 step 1 {
        affine.for %8 = 0 to 0 step 1 {
          affine.store %1, %2[%8, %6, %8] : memref<1x1x1xi32>
          affine.yield
        }
        affine.yield
      }
      affine.store %0, %2[%4, %4, %4] : memref<1x1x1xi32>
      affine.yield
    }
    affine.for %10 = 0 to 1 step 1 {
      affine.for %12 = 0 to 1 step 1 {
        %13 = affine.load %2[%10, %12, %12] : memref<1x1x1xi32>
        affine.yield
      }
      affine.yield
    }
    return
  }
  func.func @run_inputs() {
    %0 = arith.constant 0 : i32
    %1 = arith.constant 0 : i32
    %2 = memref.alloc() : memref<1x1x1xi32>
    %3 = arith.constant 0 : index
    %4 = arith.constant 1 : i32
    memref.store %4, %2[%3, %3, %3] : memref<1x1x1xi32>
    func.call @main(%0, %1, %2) : (i32, i32, memref<1x1x1xi32>) -> ()
    %5 = arith.constant 0 : index
    %6 = arith.constant 1 : index
    %7 = arith.constant 1 : index
    scf.for %8 = %5 to %7 step %6 {
      %9 = arith.constant 1 : index
      scf.for %10 = %5 to %9 step %6 {
        %11 = arith.constant 1 : index
        scf.for %12 = %5 to %11 step %6 {
          %13 = memref.load %2[%8, %10, %12] : memref<1x1x1xi32>
          func.call @print_i32(%13) : (i32) -> ()
        }
      }
    }
    func.call @printClose() : () -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @print_i32(%0: i32) {
    %1 = arith.extsi %0 : i32 to i64
    func.call @printI64(%1) : (i64) -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @printI64(i64)
  func.func private @printNewline()
  func.func private @printClose()
}
