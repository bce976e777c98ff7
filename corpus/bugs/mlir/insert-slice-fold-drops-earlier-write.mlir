// wrong-result in transform-interpreter
// result 0, element [0, 36]: expected -3, got 0
// version: Debian LLVM version 19.1.7
// input: [[2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2]]
// expected: [[2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3]]
// actual: [[2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, unknown, unknown, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3, -3]]
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter{entry-point=split_2_1},transform-interpreter{entry-point=vectorize_all})' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-func-to-llvm,convert-vector-to-llvm,convert-arith-to-llvm,arith-expand,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts,symbol-dce)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: -3
// CHECK-NEXT: -3
// CHECK-NEXT: -3
// CHECK-NEXT: -3
// CHECK-NEXT: -3
// CHECK-NEXT: -3
// CHECK-NEXT: -3
// CHECK-NEXT: -3
// CHECK-NEXT: -3
// CHECK-NEXT: -3
// CHECK-NEXT: -3
// CHECK-NEXT: -3
// CHECK-NEXT: -3
// CHECK-NEXT: -3
// CHECK-NEXT: -3
// CHECK-NEXT: -3
// CHECK-NEXT: -3
// CHECK-NEXT: -3
// CHECK-NEXT: -3
// CHECK-NEXT: -3
// CHECK-NEXT: -3
// CHECK-NEXT: -3
// CHECK-NEXT: -3
// CHECK-NEXT: -3
// CHECK-NEXT: -3
// CHECK-NEXT: -3
// CHECK-NEXT: -3
// CHECK-NEXT: -3
// CHECK-NEXT: -3
// CHECK-NEXT: -3
// CHECK-NEXT: -3
// CHECK-NEXT: -3
// CHECK-NEXT: -3
// CHECK-NEXT: -3
// CHECK-NEXT: -3
// CHECK-NEXT: -3
// CHECK-NEXT: )

module {
  func.func @main(%0: tensor<1x36xi32>) -> (tensor<1x72xi32>) {
    %1 = tensor.empty() : tensor<1x36xi32>
    %2 = linalg.map ins(%0 : tensor<1x36xi32>) outs(%1 : tensor<1x36xi32>) (%3: i32) {
      %4 = arith.constant -1 : i32
      %5 = arith.xori %3, %4 : i32
      linalg.yield %5 : i32
    }
    %6 = tensor.empty() : tensor<1x72xi32>
    %7 = tensor.insert_slice %0 into %6[0, 0] [1, 36] [1, 1] : tensor<1x36xi32> into tensor<1x72xi32>
    %8 = tensor.insert_slice %2 into %7[0, 36] [1, 36] [1, 1] : tensor<1x36xi32> into tensor<1x72xi32>
    %9 = tensor.empty() : tensor<1x72xi32>
    %10 = linalg.map ins(%8 : tensor<1x72xi32>) outs(%9 : tensor<1x72xi32>) (%11: i32) {
      %12 = llvm.freeze %11 : i32
      linalg.yield %12 : i32
    }
    return %10 : tensor<1x72xi32>
  }
  func.func @run_inputs() {
    %0 = arith.constant dense<2> : tensor<1x36xi32>
    %1 = func.call @main(%0) : (tensor<1x36xi32>) -> (tensor<1x72xi32>)
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    %2 = arith.constant 0 : index
    %3 = arith.constant 1 : index
    %4 = arith.constant 1 : index
    scf.for %5 = %2 to %4 step %3 {
      %6 = arith.constant 72 : index
      scf.for %7 = %2 to %6 step %3 {
        %8 = tensor.extract %1[%5, %7] : tensor<1x72xi32>
        func.call @print_i32(%8) : (i32) -> ()
      }
    }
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
    transform.named_sequence @split_2_1(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            %parallel = transform.match.structured %op : (!transform.any_op) -> !transform.param<i64> {
            ^bb0(%it: !transform.any_op):
              %sizes = transform.match.structured.dim %it[1] {parallel} : (!transform.any_op) -> !transform.param<i64>
              transform.match.structured.yield %sizes : !transform.param<i64>
            }
            transform.sequence %op, %parallel : !transform.any_op, !transform.param<i64> failures(propagate) {
            ^bb0(%parallel_op: !transform.any_op, %parallel_kept: !transform.param<i64>):
              transform.structured.split %op after 2 {dimension = 1} : !transform.any_op
            }
          }
        }
      }
      transform.yield
    }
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
