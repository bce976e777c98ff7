// wrong-result in transform-interpreter
// result 0, element [0, 1]: expected 2.0, got nan
// version: Debian LLVM version 19.1.7
// input: [[[1.0, 2.0]]]
// expected: [[1.0, 2.0]]
// actual: [[1.0, nan]]
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter{entry-point=tile_reduction_3_1})' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts,symbol-dce)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: 1065353216
// CHECK-NEXT: 1073741824
// CHECK-NEXT: )

module {
  func.func @main(%0: tensor<1x1x2xf32>) -> (tensor<1x2xf32>) {
    %1 = arith.constant 0x7FC00000 : f32
    %2 = tensor.empty() : tensor<1x2xf32>
    %3 = linalg.fill ins(%1 : f32) outs(%2 : tensor<1x2xf32>) -> tensor<1x2xf32>
    %4 = linalg.reduce ins(%0 : tensor<1x1x2xf32>) outs(%3 : tensor<1x2xf32>) dimensions = [1] (%5: f32, %6: f32) {
      %7 = arith.minnumf %6, %5 : f32
      linalg.yield %7 : f32
    }
    return %4 : tensor<1x2xf32>
  }
  func.func @run_inputs() {
    %0 = arith.constant dense<[[[1.0, 2.0]]]> : tensor<1x1x2xf32>
    %1 = func.call @main(%0) : (tensor<1x1x2xf32>) -> (tensor<1x2xf32>)
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    %2 = arith.constant 0 : index
    %3 = arith.constant 1 : index
    %4 = arith.constant 1 : index
    scf.for %5 = %2 to %4 step %3 {
      %6 = arith.constant 2 : index
      scf.for %7 = %2 to %6 step %3 {
        %8 = tensor.extract %1[%5, %7] : tensor<1x2xf32>
        func.call @print_f32(%8) : (f32) -> ()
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
  module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @tile_reduction_3_1(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            %parallel = transform.match.structured %op : (!transform.any_op) -> !transform.param<i64> {
            ^bb0(%it: !transform.any_op):
              %sizes = transform.match.structured.dim %it[except(1)] {parallel} : (!transform.any_op) -> !transform.param<i64>
              transform.match.structured.yield %sizes : !transform.param<i64>
            }
            transform.sequence %op, %parallel : !transform.any_op, !transform.param<i64> failures(propagate) {
            ^bb0(%parallel_op: !transform.any_op, %parallel_kept: !transform.param<i64>):
              %reduces = transform.match.structured %op : (!transform.any_op) -> !transform.param<i64> {
              ^bb0(%it: !transform.any_op):
                transform.match.structured.body %it {reduction_position = 0} : !transform.any_op
                %sizes = transform.match.structured.dim %it[1] {reduction} : (!transform.any_op) -> !transform.param<i64>
                transform.match.structured.yield %sizes : !transform.param<i64>
              }
              transform.sequence %op, %reduces : !transform.any_op, !transform.param<i64> failures(propagate) {
              ^bb0(%reduces_op: !transform.any_op, %reduces_kept: !transform.param<i64>):
                %result = transform.get_result %op[0] : (!transform.any_op) -> !transform.any_value
                transform.sequence %op, %result : !transform.any_op, !transform.any_value failures(propagate) {
                ^bb0(%result_op: !transform.any_op, %result_kept: !transform.any_value):
                  transform.structured.tile_reduction_using_for %op by tile_sizes = [0, 3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
                }
              }
            }
          }
        }
      }
      transform.yield
    }
  }
}
