// wrong-result in transform-interpreter
// only the transformed program reaches undefined behaviour: an access outside its array or storage
// version: LLVM version 21.1.8
// input: 0, [[1, 2], [3, 4]]
// expected: none
// actual: undefined: out-of-bounds
// Not confirmed on the JIT: it gives the expected values there, as undefined behaviour and uninitialized memory may.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize,transform-interpreter{entry-point=tile_and_promote_2_3})' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts,symbol-dce)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: )

module {
  func.func @main(%0: i39, %1: tensor<2x2xi39>) {
    %2 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} outs(%1 : tensor<2x2xi39>) {
    ^bb0(%3: i39):
      %4 = arith.addi %3, %0 : i39
      linalg.yield %4 : i39
    } -> tensor<2x2xi39>
    return
  }
  func.func @run_inputs() {
    %0 = arith.constant 0 : i39
    %1 = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi39>
    func.call @main(%0, %1) : (i39, tensor<2x2xi39>) -> ()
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
    transform.named_sequence @tile_and_promote_2_3(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            %exist = transform.match.structured %op : (!transform.any_op) -> !transform.param<i64> {
            ^bb0(%it: !transform.any_op):
              %sizes = transform.match.structured.dim %it[0, 1] : (!transform.any_op) -> !transform.param<i64>
              transform.match.structured.yield %sizes : !transform.param<i64>
            }
            transform.sequence %op, %exist : !transform.any_op, !transform.param<i64> failures(propagate) {
            ^bb0(%exist_op: !transform.any_op, %exist_kept: !transform.param<i64>):
              %tiled, %loop1, %loop2 = transform.structured.tile_using_for %op tile_sizes [2, 3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
              transform.structured.promote %tiled : (!transform.any_op) -> !transform.any_op
            }
          }
        }
      }
      transform.yield
    }
  }
}
