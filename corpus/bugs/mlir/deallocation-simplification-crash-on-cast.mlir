// input: [[6.0]], [[1.0]]
// expected: [[1.0]]

// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},ownership-based-buffer-deallocation,buffer-deallocation-simplification)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: 1065353216
// CHECK-NEXT: )

module {
  func.func @main(%0: tensor<1x1xf32>, %1: tensor<1x1xf32>) -> (tensor<1x1xf32>) {
    %2 = tensor.cast %1 : tensor<1x1xf32> to tensor<?x?xf32>
    %3 = tensor.cast %2 : tensor<?x?xf32> to tensor<1x1xf32>
    return %3 : tensor<1x1xf32>
  }
  func.func @run_inputs() {
    %0 = arith.constant dense<6.0> : tensor<1x1xf32>
    %1 = arith.constant dense<1.0> : tensor<1x1xf32>
    %2 = func.call @main(%0, %1) : (tensor<1x1xf32>, tensor<1x1xf32>) -> (tensor<1x1xf32>)
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    %3 = arith.constant 0 : index
    %4 = arith.constant 1 : index
    %5 = arith.constant 1 : index
    scf.for %6 = %3 to %5 step %4 {
      %7 = arith.constant 1 : index
      scf.for %8 = %3 to %7 step %4 {
        %9 = tensor.extract %2[%6, %8] : tensor<1x1xf32>
        func.call @print_f32(%9) : (f32) -> ()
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
  func.func private @printOpen()
  func.func private @printClose()
}
