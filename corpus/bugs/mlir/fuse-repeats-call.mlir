// wrong-result in transform-interpreter
// trace entry 1: expected the end of the trace, got a print of 0
// version: LLVM version 21.1.8
// input: 
// expected: none | print i64 0
// actual: none | print i64 0 | print i64 0
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter{entry-point=fuse_1})' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts,symbol-dce)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: 0
// CHECK-NEXT: (
// CHECK-NEXT: )

module {
  func.func @main() {
    %0 = func.call @fn_f1() : () -> (tensor<1xf64>)
    %1 = tensor.empty() : tensor<1xf64>
    %2 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%0 : tensor<1xf64>) outs(%1 : tensor<1xf64>) {
    ^bb0(%3: f64, %4: f64):
      linalg.yield %3 : f64
    } -> tensor<1xf64>
    return
  }
  func.func private @fn_f1() -> (tensor<1xf64>) {
    %0 = arith.constant 0 : i64
    %1 = arith.constant dense<0.0> : tensor<1xf64>
    func.call @print_i64(%0) : (i64) -> ()
    return %1 : tensor<1xf64>
  }
  func.func @run_inputs() {
    func.call @main() : () -> ()
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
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
    transform.named_sequence @fuse_1(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            %parallel = transform.match.structured %op : (!transform.any_op) -> !transform.param<i64> {
            ^bb0(%it: !transform.any_op):
              %sizes = transform.match.structured.dim %it[0] {parallel} : (!transform.any_op) -> !transform.param<i64>
              transform.match.structured.yield %sizes : !transform.param<i64>
            }
            transform.sequence %op, %parallel : !transform.any_op, !transform.param<i64> failures(propagate) {
            ^bb0(%parallel_op: !transform.any_op, %parallel_kept: !transform.param<i64>):
              %result = transform.get_result %op[0] : (!transform.any_op) -> !transform.any_value
              transform.sequence %op, %result : !transform.any_op, !transform.any_value failures(propagate) {
              ^bb0(%result_op: !transform.any_op, %result_kept: !transform.any_value):
                transform.structured.fuse %op {tile_sizes = [1]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
              }
            }
          }
        }
      }
      transform.yield
    }
  }
}
