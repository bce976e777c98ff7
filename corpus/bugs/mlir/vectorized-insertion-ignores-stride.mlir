// wrong-result in transform-interpreter
// result 0, element [1]: expected 0.0, got 2.0
// version: LLVM version 21.1.8
// input: 0.0, [1.0, 2.0, 3.0, 4.0]
// expected: [1.0, 0.0, 2.0, 0.0, 3.0, 0.0, 4.0]
// actual: [1.0, 2.0, 3.0, 4.0, 0.0, 0.0, 0.0]
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter{entry-point=vectorize_all})' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-func-to-llvm,convert-vector-to-llvm,convert-arith-to-llvm,arith-expand,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts,symbol-dce)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: 1065353216
// CHECK-NEXT: 0
// CHECK-NEXT: 1073741824
// CHECK-NEXT: 0
// CHECK-NEXT: 1077936128
// CHECK-NEXT: 0
// CHECK-NEXT: 1082130432
// CHECK-NEXT: )

module {
  func.func @main(%0: f32, %1: tensor<4xf32>) -> (tensor<7xf32>) {
    %2 = tensor.empty() : tensor<7xf32>
    %3 = linalg.fill ins(%0 : f32) outs(%2 : tensor<7xf32>) -> tensor<7xf32>
    %4 = tensor.insert_slice %1 into %3[0] [4] [2] : tensor<4xf32> into tensor<7xf32>
    return %4 : tensor<7xf32>
  }
  func.func @run_inputs() {
    %0 = arith.constant 0.0 : f32
    %1 = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>
    %2 = func.call @main(%0, %1) : (f32, tensor<4xf32>) -> (tensor<7xf32>)
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    %3 = arith.constant 0 : index
    %4 = arith.constant 1 : index
    %5 = arith.constant 7 : index
    scf.for %6 = %3 to %5 step %4 {
      %7 = tensor.extract %2[%6] : tensor<7xf32>
      func.call @print_f32(%7) : (f32) -> ()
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
  module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @vectorize_all(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            transform.structured.vectorize_children_and_apply_patterns %op {vectorize_padding, vectorize_nd_extract} : (!transform.any_op) -> !transform.any_op
          }
        }
      }
      transform.yield
    }
  }
}
