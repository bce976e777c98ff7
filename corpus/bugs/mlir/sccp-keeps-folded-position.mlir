// wrong-result in sccp
// result 0, element [2]: expected 2, got 0
// version: LLVM version 21.1.8
// input: [0], [2, 2], [0, 0, 0, 0, 0, 0, 1, 1, 1, 6, 6, 6, 0, 0, 0, 2, 2, 2, 0, 0, 0, 0, 0, 0, 3, 3, 3, 1, 1, 1, 4, 4, 4, 4, 4, 4, 2, 2, 2, 6, 6, 6, 1, 1, 1, 2, 2, 2, 7, 7, 7, 2, 2, 2, 3, 3, 3, 3, 3, 3, 7, 7, 7, 7, 7, 7, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 3, 3, 3, 3, 3, 3, 0, 0, 0, 4, 4, 4, 1, 1, 1, 2, 2, 2, 4, 4, 4, 3, 3, 3, 4, 4, 4, 7, 7, 7, 3, 3, 3, 1, 1, 1, 7, 7, 7, 2, 2, 2, 6, 6, 6, 5, 5, 5, 0, 0, 0, 7, 7, 7, 7, 7, 7, 2, 2, 2, 3, 3, 3, 2, 2, 2, 3, 3, 3, 5, 5, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 6, 6, 6, 0, 0, 0, 2, 2, 2, 0, 0, 0, 0, 0, 0, 3, 3, 3, 1, 1, 1, 4, 4, 4, 4, 4, 4, 2, 2, 2, 6, 6, 6, 1, 1, 1, 2, 2, 2, 7, 7, 7, 2, 2, 2, 3, 3, 3, 3, 3, 3, 7, 7, 7, 7, 7, 7, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 3, 3, 3, 3, 3, 3, 0, 0, 0, 4, 4, 4, 1, 1, 1, 2, 2, 2, 4, 4, 4, 3, 3, 3, 4, 4, 4, 7, 7, 7, 3, 3, 3, 1, 1, 1, 7, 7, 7, 2, 2, 2, 6, 6, 6, 5, 5, 5, 0, 0, 0, 7, 7, 7, 7, 7, 7, 2, 2, 2, 3, 3, 3, 2, 2, 2, 3, 3, 3, 5, 5, 5, 0, 0, 0, 0, 0, 0]
// expected: [0, 2, 2, 0, 0, 0, 1, 1, 1, 6, 6, 6, 0, 0, 0, 2, 2, 2, 0, 0, 0, 0, 0, 0, 3, 3, 3, 1, 1, 1, 4, 4, 4, 4, 4, 4, 2, 2, 2, 6, 6, 6, 1, 1, 1, 2, 2, 2, 7, 7, 7, 2, 2, 2, 3, 3, 3, 3, 3, 3, 7, 7, 7, 7, 7, 7, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 3, 3, 3, 3, 3, 3, 0, 0, 0, 4, 4, 4, 1, 1, 1, 2, 2, 2, 4, 4, 4, 3, 3, 3, 4, 4, 4, 7, 7, 7, 3, 3, 3, 1, 1, 1, 7, 7, 7, 2, 2, 2, 6, 6, 6, 5, 5, 5, 0, 0, 0, 7, 7, 7, 7, 7, 7, 2, 2, 2, 3, 3, 3, 2, 2, 2, 3, 3, 3, 5, 5, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 6, 6, 6, 0, 0, 0, 2, 2, 2, 0, 0, 0, 0, 0, 0, 3, 3, 3, 1, 1, 1, 4, 4, 4, 4, 4, 4, 2, 2, 2, 6, 6, 6, 1, 1, 1, 2, 2, 2, 7, 7, 7, 2, 2, 2, 3, 3, 3, 3, 3, 3, 7, 7, 7, 7, 7, 7, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 3, 3, 3, 3, 3, 3, 0, 0, 0, 4, 4, 4, 1, 1, 1, 2, 2, 2, 4, 4, 4, 3, 3, 3, 4, 4, 4, 7, 7, 7, 3, 3, 3, 1, 1, 1, 7, 7, 7, 2, 2, 2, 6, 6, 6, 5, 5, 5, 0, 0, 0, 7, 7, 7, 7, 7, 7, 2, 2, 2, 3, 3, 3, 2, 2, 2, 3, 3, 3, 5, 5, 5, 0, 0, 0, 0, 0, 0]
// actual: [0, 2, 0, 0, 0, 0, 1, 1, 1, 6, 6, 6, 0, 0, 0, 2, 2, 2, 0, 0, 0, 0, 0, 0, 3, 3, 3, 1, 1, 1, 4, 4, 4, 4, 4, 4, 2, 2, 2, 6, 6, 6, 1, 1, 1, 2, 2, 2, 7, 7, 7, 2, 2, 2, 3, 3, 3, 3, 3, 3, 7, 7, 7, 7, 7, 7, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 3, 3, 3, 3, 3, 3, 0, 0, 0, 4, 4, 4, 1, 1, 1, 2, 2, 2, 4, 4, 4, 3, 3, 3, 4, 4, 4, 7, 7, 7, 3, 3, 3, 1, 1, 1, 7, 7, 7, 2, 2, 2, 6, 6, 6, 5, 5, 5, 0, 0, 0, 7, 7, 7, 7, 7, 7, 2, 2, 2, 3, 3, 3, 2, 2, 2, 3, 3, 3, 5, 5, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 6, 6, 6, 0, 0, 0, 2, 2, 2, 0, 0, 0, 0, 0, 0, 3, 3, 3, 1, 1, 1, 4, 4, 4, 4, 4, 4, 2, 2, 2, 6, 6, 6, 1, 1, 1, 2, 2, 2, 7, 7, 7, 2, 2, 2, 3, 3, 3, 3, 3, 3, 7, 7, 7, 7, 7, 7, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 3, 3, 3, 3, 3, 3, 0, 0, 0, 4, 4, 4, 1, 1, 1, 2, 2, 2, 4, 4, 4, 3, 3, 3, 4, 4, 4, 7, 7, 7, 3, 3, 3, 1, 1, 1, 7, 7, 7, 2, 2, 2, 6, 6, 6, 5, 5, 5, 0, 0, 0, 7, 7, 7, 7, 7, 7, 2, 2, 2, 3, 3, 3, 2, 2, 2, 3, 3, 3, 5, 5, 5, 0, 0, 0, 0, 0, 0]
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-scf-to-cf,sccp)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-func-to-llvm,convert-vector-to-llvm,convert-arith-to-llvm,arith-expand,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: 0
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 1
// CHECK-NEXT: 1
// CHECK-NEXT: 1
// CHECK-NEXT: 6
// CHECK-NEXT: 6
// CHECK-NEXT: 6
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 3
// CHECK-NEXT: 3
// CHECK-NEXT: 3
// CHECK-NEXT: 1
// CHECK-NEXT: 1
// CHECK-NEXT: 1
// CHECK-NEXT: 4
// CHECK-NEXT: 4
// CHECK-NEXT: 4
// CHECK-NEXT: 4
// CHECK-NEXT: 4
// CHECK-NEXT: 4
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 6
// CHECK-NEXT: 6
// CHECK-NEXT: 6
// CHECK-NEXT: 1
// CHECK-NEXT: 1
// CHECK-NEXT: 1
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 7
// CHECK-NEXT: 7
// CHECK-NEXT: 7
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 3
// CHECK-NEXT: 3
// CHECK-NEXT: 3
// CHECK-NEXT: 3
// CHECK-NEXT: 3
// CHECK-NEXT: 3
// CHECK-NEXT: 7
// CHECK-NEXT: 7
// CHECK-NEXT: 7
// CHECK-NEXT: 7
// CHECK-NEXT: 7
// CHECK-NEXT: 7
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 1
// CHECK-NEXT: 1
// CHECK-NEXT: 1
// CHECK-NEXT: 1
// CHECK-NEXT: 1
// CHECK-NEXT: 1
// CHECK-NEXT: 1
// CHECK-NEXT: 1
// CHECK-NEXT: 1
// CHECK-NEXT: 3
// CHECK-NEXT: 3
// CHECK-NEXT: 3
// CHECK-NEXT: 3
// CHECK-NEXT: 3
// CHECK-NEXT: 3
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 4
// CHECK-NEXT: 4
// CHECK-NEXT: 4
// CHECK-NEXT: 1
// CHECK-NEXT: 1
// CHECK-NEXT: 1
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 4
// CHECK-NEXT: 4
// CHECK-NEXT: 4
// CHECK-NEXT: 3
// CHECK-NEXT: 3
// CHECK-NEXT: 3
// CHECK-NEXT: 4
// CHECK-NEXT: 4
// CHECK-NEXT: 4
// CHECK-NEXT: 7
// CHECK-NEXT: 7
// CHECK-NEXT: 7
// CHECK-NEXT: 3
// CHECK-NEXT: 3
// CHECK-NEXT: 3
// CHECK-NEXT: 1
// CHECK-NEXT: 1
// CHECK-NEXT: 1
// CHECK-NEXT: 7
// CHECK-NEXT: 7
// CHECK-NEXT: 7
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 6
// CHECK-NEXT: 6
// CHECK-NEXT: 6
// CHECK-NEXT: 5
// CHECK-NEXT: 5
// CHECK-NEXT: 5
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 7
// CHECK-NEXT: 7
// CHECK-NEXT: 7
// CHECK-NEXT: 7
// CHECK-NEXT: 7
// CHECK-NEXT: 7
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 3
// CHECK-NEXT: 3
// CHECK-NEXT: 3
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 3
// CHECK-NEXT: 3
// CHECK-NEXT: 3
// CHECK-NEXT: 5
// CHECK-NEXT: 5
// CHECK-NEXT: 5
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 1
// CHECK-NEXT: 1
// CHECK-NEXT: 1
// CHECK-NEXT: 6
// CHECK-NEXT: 6
// CHECK-NEXT: 6
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 3
// CHECK-NEXT: 3
// CHECK-NEXT: 3
// CHECK-NEXT: 1
// CHECK-NEXT: 1
// CHECK-NEXT: 1
// CHECK-NEXT: 4
// CHECK-NEXT: 4
// CHECK-NEXT: 4
// CHECK-NEXT: 4
// CHECK-NEXT: 4
// CHECK-NEXT: 4
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 6
// CHECK-NEXT: 6
// CHECK-NEXT: 6
// CHECK-NEXT: 1

module {
  func.func @main(%0: tensor<1xi32>, %1: tensor<2xi32>, %2: tensor<312xi32>) -> (tensor<312xi32>) {
    %3 = arith.constant 0 : index
    %4 = arith.constant 1 : index
    %5 = vector.create_mask %4 : vector<2xi1>
    %6 = arith.constant dense<true> : vector<2xi1>
    %7 = arith.xori %5, %6 : vector<2xi1>
    %8 = arith.constant 0 : i32
    %9 = vector.transfer_read %1[%3], %8, %5 {in_bounds = [true]} : tensor<2xi32>, vector<2xi32>
    %10 = vector.transfer_read %1[%3], %8, %7 {in_bounds = [true]} : tensor<2xi32>, vector<2xi32>
    %11 = arith.select %5, %9, %10 : vector<2xi1>, vector<2xi32>
    %12 = arith.constant dense<[1, 2]> : vector<2xi64>
    %13 = arith.constant 312 : i64
    %14 = arith.constant 2 : index
    %15 = arith.constant 2 : i64
    %16 = memref.alloc() : memref<312xi32>
    bufferization.materialize_in_destination %2 in writable %16 : (tensor<312xi32>, memref<312xi32>) -> ()
    %17 = arith.constant 0 : index
    %18 = arith.constant 1 : index
    scf.forall (%19) = (%17) to (%14) step (%18) {
      %20 = vector.extract %12[%19] : i64 from vector<2xi64>
      %21 = arith.index_cast %20 : i64 to index
      %22 = vector.extract %11[%19] : i32 from vector<2xi32>
      memref.store %22, %16[%21] : memref<312xi32>
    }
    %23 = memref.alloc() : memref<312xi32>
    memref.copy %16, %23 : memref<312xi32> to memref<312xi32>
    %24 = "bufferization.to_tensor"(%23) <{restrict, writable}> : (memref<312xi32>) -> tensor<312xi32>
    return %24 : tensor<312xi32>
  }
  func.func @run_inputs() {
    %0 = arith.constant dense<0> : tensor<1xi32>
    %1 = arith.constant dense<2> : tensor<2xi32>
    %2 = arith.constant dense<[0, 0, 0, 0, 0, 0, 1, 1, 1, 6, 6, 6, 0, 0, 0, 2, 2, 2, 0, 0, 0, 0, 0, 0, 3, 3, 3, 1, 1, 1, 4, 4, 4, 4, 4, 4, 2, 2, 2, 6, 6, 6, 1, 1, 1, 2, 2, 2, 7, 7, 7, 2, 2, 2, 3, 3, 3, 3, 3, 3, 7, 7, 7, 7, 7, 7, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 3, 3, 3, 3, 3, 3, 0, 0, 0, 4, 4, 4, 1, 1, 1, 2, 2, 2, 4, 4, 4, 3, 3, 3, 4, 4, 4, 7, 7, 7, 3, 3, 3, 1, 1, 1, 7, 7, 7, 2, 2, 2, 6, 6, 6, 5, 5, 5, 0, 0, 0, 7, 7, 7, 7, 7, 7, 2, 2, 2, 3, 3, 3, 2, 2, 2, 3, 3, 3, 5, 5, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 6, 6, 6, 0, 0, 0, 2, 2, 2, 0, 0, 0, 0, 0, 0, 3, 3, 3, 1, 1, 1, 4, 4, 4, 4, 4, 4, 2, 2, 2, 6, 6, 6, 1, 1, 1, 2, 2, 2, 7, 7, 7, 2, 2, 2, 3, 3, 3, 3, 3, 3, 7, 7, 7, 7, 7, 7, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 3, 3, 3, 3, 3, 3, 0, 0, 0, 4, 4, 4, 1, 1, 1, 2, 2, 2, 4, 4, 4, 3, 3, 3, 4, 4, 4, 7, 7, 7, 3, 3, 3, 1, 1, 1, 7, 7, 7, 2, 2, 2, 6, 6, 6, 5, 5, 5, 0, 0, 0, 7, 7, 7, 7, 7, 7, 2, 2, 2, 3, 3, 3, 2, 2, 2, 3, 3, 3, 5, 5, 5, 0, 0, 0, 0, 0, 0]> : tensor<312xi32>
    %3 = func.call @main(%0, %1, %2) : (tensor<1xi32>, tensor<2xi32>, tensor<312xi32>) -> (tensor<312xi32>)
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    %4 = arith.constant 0 : index
    %5 = arith.constant 1 : index
    %6 = arith.constant 312 : index
    scf.for %7 = %4 to %6 step %5 {
      %8 = tensor.extract %3[%7] : tensor<312xi32>
      func.call @print_i32(%8) : (i32) -> ()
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
  func.func private @printOpen()
  func.func private @printClose()
}
