// wrong-result in one-shot-bufferize
// result 0, element [0]: expected 1.0, got 0.0
// version: LLVM version 21.1.8
// input: 0, 1.0, 0, [0.0], [1.0]
// expected: [1.0] | args 0, 1.0, 0, [0.0], [1.0]
// actual: [0.0] | args 0, 1.0, 0, [0.0], [1.0]
// Not confirmed on the JIT: MLIR cannot lower it ('bufferization.to_tensor' op to_tensor ops without `restrict` are not supported by One-Shot Analysis).

// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,arith-expand,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: 1065353216
// CHECK-NEXT: 1065353216
// CHECK-NEXT: )

module {
  func.func @main(%0: i8, %1: f32, %2: i64, %3: tensor<1xf32>, %4: memref<1xf32>) -> (tensor<1xf32>) {
    %5 = arith.index_cast %0 : i8 to index
    %6 = arith.index_cast %2 : i64 to index
    %7, %8 = scf.index_switch %5 -> tensor<1xf32>, tensor<1xf32>
    default {
      %9 = memref.alloc() : memref<1xf32>
      memref.copy %4, %9 : memref<1xf32> to memref<1xf32>
      %10 = "bufferization.to_tensor"(%9) <{restrict, writable}> : (memref<1xf32>) -> tensor<1xf32>
      scf.yield %10, %10 : tensor<1xf32>, tensor<1xf32>
    }
    %11 = tensor.insert_slice %3 into %8[%6] [1] [1] : tensor<1xf32> into tensor<1xf32>
    %12 = tensor.empty() : tensor<1xf32>
    %15 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%7 : tensor<1xf32>) outs(%12 : tensor<1xf32>) {
    ^bb0(%14: f32, %13: f32):
      %16 = arith.mulf %14, %1 : f32
      linalg.yield %16 : f32
    } -> tensor<1xf32>
    return %15 : tensor<1xf32>
  }
  func.func @run_inputs() {
    %0 = arith.constant 0 : i8
    %1 = arith.constant 1.0 : f32
    %2 = arith.constant 0 : i64
    %3 = arith.constant dense<0.0> : tensor<1xf32>
    %4 = memref.alloc() : memref<1xf32>
    %5 = arith.constant 0 : index
    %6 = arith.constant 1.0 : f32
    memref.store %6, %4[%5] : memref<1xf32>
    %7 = func.call @main(%0, %1, %2, %3, %4) : (i8, f32, i64, tensor<1xf32>, memref<1xf32>) -> (tensor<1xf32>)
    %8 = arith.constant 0 : index
    %9 = arith.constant 1 : index
    %10 = arith.constant 1 : index
    scf.for %11 = %8 to %10 step %9 {
      %12 = tensor.extract %7[%11] : tensor<1xf32>
      func.call @print_f32(%12) : (f32) -> ()
    }
    %13 = arith.constant 0 : index
    %14 = arith.constant 1 : index
    %15 = arith.constant 1 : index
    scf.for %16 = %13 to %15 step %14 {
      %17 = memref.load %4[%16] : memref<1xf32>
      func.call @print_f32(%17) : (f32) -> ()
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
