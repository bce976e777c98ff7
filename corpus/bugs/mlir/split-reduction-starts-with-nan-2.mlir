// wrong-result in transform-interpreter
// result 0: expected 0.0+-0, got nan
// version: Debian LLVM version 19.1.7
// input: [0.0]
// expected: 0.0
// actual: nan
// Not confirmed on the JIT: MLIR cannot lower it ('llvm.intr.maximum' op operand #0 must be floating point LLVM type or LLVM dialect-compatible vector of floating point LLVM type, but got 'i8').

// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter{entry-point=tile_reduction_threads_2_0})' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts,symbol-dce)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: 0
// CHECK-NEXT: )

module {
  func.func @main(%0: tensor<1xf8E4M3FN>) -> (f8E4M3FN) {
    %1 = arith.constant -448.0 : f8E4M3FN
    %2 = tensor.empty() : tensor<f8E4M3FN>
    %3 = linalg.fill ins(%1 : f8E4M3FN) outs(%2 : tensor<f8E4M3FN>) -> tensor<f8E4M3FN>
    %4 = linalg.reduce ins(%0 : tensor<1xf8E4M3FN>) outs(%3 : tensor<f8E4M3FN>) dimensions = [0] (%5: f8E4M3FN, %6: f8E4M3FN) {
      %7 = arith.maximumf %6, %5 : f8E4M3FN
      linalg.yield %7 : f8E4M3FN
    }
    %8 = tensor.extract %4[] : tensor<f8E4M3FN>
    return %8 : f8E4M3FN
  }
  func.func @run_inputs() {
    %0 = arith.constant dense<0.0> : tensor<1xf8E4M3FN>
    %1 = func.call @main(%0) : (tensor<1xf8E4M3FN>) -> (f8E4M3FN)
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    func.call @print_f8E4M3FN(%1) : (f8E4M3FN) -> ()
    func.call @printClose() : () -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @print_f8E4M3FN(%0: f8E4M3FN) {
    %1 = arith.bitcast %0 : f8E4M3FN to i8
    %2 = arith.extui %1 : i8 to i64
    func.call @printI64(%2) : (i64) -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @printI64(i64)
  func.func private @printNewline()
  func.func private @printOpen()
  func.func private @printClose()
  module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @tile_reduction_threads_2_0(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            %parallel = transform.match.structured %op : (!transform.any_op) -> !transform.param<i64> {
            ^bb0(%it: !transform.any_op):
              %sizes = transform.match.structured.dim %it[except(0)] {parallel} : (!transform.any_op) -> !transform.param<i64>
              transform.match.structured.yield %sizes : !transform.param<i64>
            }
            %reduces = transform.match.structured %op : (!transform.any_op) -> !transform.param<i64> {
            ^bb0(%it: !transform.any_op):
              transform.match.structured.body %it {reduction_position = 0} : !transform.any_op
              %sizes = transform.match.structured.dim %it[0] {reduction} : (!transform.any_op) -> !transform.param<i64>
              transform.match.structured.yield %sizes : !transform.param<i64>
            }
            %result = transform.get_result %op[0] : (!transform.any_op) -> !transform.any_value
            transform.sequence %op, %parallel, %reduces, %result : !transform.any_op, !transform.param<i64>, !transform.param<i64>, !transform.any_value failures(propagate) {
            ^bb0(%kept_op: !transform.any_op, %kept_parallel: !transform.param<i64>, %kept_reduces: !transform.param<i64>, %kept_result: !transform.any_value):
              transform.structured.tile_reduction_using_forall %op by num_threads = [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
            }
          }
        }
      }
      transform.yield
    }
  }
}
