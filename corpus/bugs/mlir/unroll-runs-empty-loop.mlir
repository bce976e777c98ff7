// wrong-result in transform-interpreter
// result 0: expected 0, got poison
// version: Debian LLVM version 19.1.7
// input: 0, -inf, 0, 2
// expected: 0
// actual: poison
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter{entry-point=unroll_2_0})' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts,symbol-dce)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: 0
// CHECK-NEXT: )

module {
  func.func @main(%0: i64, %1: f32, %2: i64, %3: i64) -> (i64) {
    %4 = arith.index_cast %2 : i64 to index
    %5 = arith.index_cast %3 : i64 to index
    %6 = scf.for %9 = %5 to %4 step %5 iter_args(%8 = %0) -> (i64) {
      %10 = arith.fptosi %1 : f32 to i64
      scf.yield %10 : i64
    }
    return %6 : i64
  }
  func.func @run_inputs() {
    %0 = arith.constant 0 : i64
    %1 = arith.constant 0xFF800000 : f32
    %2 = arith.constant 0 : i64
    %3 = arith.constant 2 : i64
    %4 = func.call @main(%0, %1, %2, %3) : (i64, f32, i64, i64) -> (i64)
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    func.call @print_i64(%4) : (i64) -> ()
    func.call @printClose() : () -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @print_i64(%0: i64) {
    func.call @printI64(%0) : (i64) -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @printI64(i64)
  func.func private @printNewline()
  func.func private @printOpen()
  func.func private @printClose()
  module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @unroll_2_0(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match ops{["scf.for", "affine.for"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            %loops = transform.structured.match ops{["scf.for", "affine.for"]} in %op : (!transform.any_op) -> !transform.any_op
            %only = transform.split_handle %loops : (!transform.any_op) -> !transform.any_op
            %same = transform.get_parent_op %only : (!transform.any_op) -> !transform.any_op
            transform.sequence %op, %same : !transform.any_op, !transform.any_op failures(propagate) {
            ^bb0(%same_op: !transform.any_op, %same_kept: !transform.any_op):
              transform.loop.unroll %op {factor = 2} : !transform.any_op
            }
          }
        }
      }
      transform.yield
    }
  }
}
