// wrong-result in transform-interpreter
// trace entry 1: expected the end of the trace, got a print of 0
// version: Debian LLVM version 19.1.7
// input: 1, 1, 0, [[6]], [[4]], 0
// expected: none | print i32 0
// actual: none | print i32 0 | print i32 0
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter{entry-point=fuse_2_1})' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts,symbol-dce)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: 0
// CHECK-NEXT: (
// CHECK-NEXT: )

module {
  func.func @main(%0: i64, %1: i64, %2: i64, %3: tensor<1x1xi32>, %4: tensor<1x1xi32>, %5: i32) {
    %6 = arith.index_cast %0 : i64 to index
    %7 = arith.index_cast %1 : i64 to index
    %8 = arith.index_cast %2 : i64 to index
    %9 = scf.for %12 = %8 to %7 step %6 iter_args(%11 = %3) -> (tensor<1x1xi32>) {
      func.call @print_i32(%5) : (i32) -> ()
      scf.yield %4 : tensor<1x1xi32>
    }
    %13 = tensor.empty() : tensor<1x1xi32>
    %14 = linalg.copy ins(%9 : tensor<1x1xi32>) outs(%13 : tensor<1x1xi32>) -> tensor<1x1xi32>
    return
  }
  func.func @run_inputs() {
    %0 = arith.constant 1 : i64
    %1 = arith.constant 1 : i64
    %2 = arith.constant 0 : i64
    %3 = arith.constant dense<6> : tensor<1x1xi32>
    %4 = arith.constant dense<4> : tensor<1x1xi32>
    %5 = arith.constant 0 : i32
    func.call @main(%0, %1, %2, %3, %4, %5) : (i64, i64, i64, tensor<1x1xi32>, tensor<1x1xi32>, i32) -> ()
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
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
  module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @fuse_2_1(%root: !transform.any_op {transform.readonly}) {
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
              %result = transform.get_result %op[0] : (!transform.any_op) -> !transform.any_value
              transform.sequence %op, %result : !transform.any_op, !transform.any_value failures(propagate) {
              ^bb0(%result_op: !transform.any_op, %result_kept: !transform.any_value):
                transform.structured.fuse %op {tile_sizes = [2, 1]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
              }
            }
          }
        }
      }
      transform.yield
    }
  }
}
