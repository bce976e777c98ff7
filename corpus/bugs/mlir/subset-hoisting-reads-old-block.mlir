// wrong-result in loop-invariant-subset-hoisting
// result 0, element [1]: expected 2.0, got 1.0
// version: Debian LLVM version 19.1.7
// input: [2.0], 1, 1, [1.0, 2.0], 0
// expected: [2.0, 2.0]
// actual: [2.0, 1.0]
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(loop-invariant-subset-hoisting)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,arith-expand,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: 1073741824
// CHECK-NEXT: 1073741824
// CHECK-NEXT: )

module {
  func.func @main(%0: tensor<1xf32>, %1: i32, %2: i32, %3: tensor<2xf32>, %4: i32) -> (tensor<2xf32>) {
    %5 = scf.for %6 = %4 to %2 step %1 iter_args(%7 = %3) -> (tensor<2xf32>) : i32 {
      %8 = tensor.insert_slice %0 into %7[0] [1] [1] : tensor<1xf32> into tensor<2xf32>
      %9 = tensor.extract_slice %8[0] [1] [1] : tensor<2xf32> to tensor<1xf32>
      %10 = tensor.insert_slice %9 into %8[1] [1] [1] : tensor<1xf32> into tensor<2xf32>
      scf.yield %10 : tensor<2xf32>
    }
    return %5 : tensor<2xf32>
  }
  func.func @run_inputs() {
    %0 = arith.constant dense<2.0> : tensor<1xf32>
    %1 = arith.constant 1 : i32
    %2 = arith.constant 1 : i32
    %3 = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
    %4 = arith.constant 0 : i32
    %5 = func.call @main(%0, %1, %2, %3, %4) : (tensor<1xf32>, i32, i32, tensor<2xf32>, i32) -> (tensor<2xf32>)
    %6 = arith.constant 0 : index
    %7 = arith.constant 1 : index
    %8 = arith.constant 2 : index
    scf.for %9 = %6 to %8 step %7 {
      %10 = tensor.extract %5[%9] : tensor<2xf32>
      func.call @print_f32(%10) : (f32) -> ()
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
