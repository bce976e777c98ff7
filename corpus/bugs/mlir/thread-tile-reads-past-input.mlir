// cause: 21. With more threads than rows, an idle thread still slices the halo of a convolution's input, out of bounds.
// wrong-result in transform-interpreter
// only the transformed program reaches undefined behaviour: an array index or offset out of range
// version: LLVM version 21.1.8
// input: [[[[2, 2], [2, 2], [2, 2]]], [[[2, 2], [2, 2], [2, 2]]]], [[[[2, 2, 2, 2], [2, 2, 2, 2], [2, 2, 2, 2], [2, 2, 2, 2]], [[2, 2, 2, 2], [2, 2, 2, 2], [2, 2, 2, 2], [2, 2, 2, 2]]]]
// expected: none
// actual: none
// Not confirmed on the JIT: it gives the expected values there, as undefined behaviour and uninitialized memory may.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter{entry-point=tile_threads_4_4})' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts,symbol-dce)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: )

module {
  func.func @main(%0: tensor<2x1x3x2xi8>, %1: tensor<1x2x4x4xi8>) {
    %2 = arith.constant 0 : i8
    %3 = tensor.collapse_shape %0 [[0], [1, 2], [3]] : tensor<2x1x3x2xi8> into tensor<2x3x2xi8>
    %4 = tensor.empty() : tensor<1x2x2x3xi8>
    %5 = arith.constant 0 : i8
    %6 = linalg.fill ins(%5 : i8) outs(%4 : tensor<1x2x2x3xi8>) -> tensor<1x2x2x3xi8>
    %7 = linalg.depthwise_conv_2d_nchw_chw {dilations = dense<[1, 1]> : tensor<2xi64>, strides = dense<[1, 1]> : tensor<2xi64>} ins(%1, %3 : tensor<1x2x4x4xi8>, tensor<2x3x2xi8>) outs(%6 : tensor<1x2x2x3xi8>) -> tensor<1x2x2x3xi8>
    return
  }
  func.func @run_inputs() {
    %0 = arith.constant dense<2> : tensor<2x1x3x2xi8>
    %1 = arith.constant dense<2> : tensor<1x2x4x4xi8>
    func.call @main(%0, %1) : (tensor<2x1x3x2xi8>, tensor<1x2x4x4xi8>) -> ()
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    func.call @printClose() : () -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @printI64(i64)
  func.func private @printNewline()
  func.func private @printOpen()
  func.func private @printClose()
  module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @tile_threads_4_4(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            %parallel = transform.match.structured %op : (!transform.any_op) -> !transform.param<i64> {
            ^bb0(%it: !transform.any_op):
              %sizes = transform.match.structured.dim %it[0, 1] {parallel} : (!transform.any_op) -> !transform.param<i64>
              transform.match.structured.yield %sizes : !transform.param<i64>
            }
            transform.sequence %op, %parallel : !transform.any_op, !transform.param<i64> failures(propagate) {
            ^bb0(%parallel_op: !transform.any_op, %parallel_kept: !transform.param<i64>):
              transform.structured.tile_using_forall %op num_threads [4, 4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
            }
          }
        }
      }
      transform.yield
    }
  }
}
