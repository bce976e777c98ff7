// wrong-result in affine-scalrep
// result 0: expected 4, got 2
// version: Debian LLVM version 19.1.7
// input: [2, 2]
// expected: 4 | args [2, 2]
// actual: 2 | args [2, 2]
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter{entry-point=tile_and_promote_1},convert-linalg-to-affine-loops,func.func(affine-scalrep))' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts,symbol-dce)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: 4
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: )

module {
  func.func @main(%0: memref<2xi64>) -> (i64) {
    %1 = arith.constant 0 : i64
    %2 = memref.alloc() : memref<i64>
    linalg.fill ins(%1 : i64) outs(%2 : memref<i64>)
    linalg.reduce ins(%0 : memref<2xi64>) outs(%2 : memref<i64>) dimensions = [0] (%3: i64, %4: i64) {
      %5 = arith.addi %4, %3 : i64
      linalg.yield %5 : i64
    }
    %6 = memref.load %2[] : memref<i64>
    return %6 : i64
  }
  func.func @run_inputs() {
    %0 = memref.alloc() : memref<2xi64>
    %1 = arith.constant 0 : index
    %2 = arith.constant 1 : index
    %3 = arith.constant 2 : i64
    memref.store %3, %0[%1] : memref<2xi64>
    %4 = arith.constant 2 : i64
    memref.store %4, %0[%2] : memref<2xi64>
    %5 = func.call @main(%0) : (memref<2xi64>) -> (i64)
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    func.call @print_i64(%5) : (i64) -> ()
    %6 = arith.constant 0 : index
    %7 = arith.constant 1 : index
    %8 = arith.constant 2 : index
    scf.for %9 = %6 to %8 step %7 {
      %10 = memref.load %0[%9] : memref<2xi64>
      func.call @print_i64(%10) : (i64) -> ()
    }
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
    transform.named_sequence @tile_and_promote_1(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            %exist = transform.match.structured %op : (!transform.any_op) -> !transform.param<i64> {
            ^bb0(%it: !transform.any_op):
              %sizes = transform.match.structured.dim %it[0] : (!transform.any_op) -> !transform.param<i64>
              transform.match.structured.yield %sizes : !transform.param<i64>
            }
            transform.sequence %op, %exist : !transform.any_op, !transform.param<i64> failures(propagate) {
            ^bb0(%exist_op: !transform.any_op, %exist_kept: !transform.param<i64>):
              %tiled, %loop1 = transform.structured.tile_using_for %op tile_sizes [1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
              transform.structured.promote %tiled : (!transform.any_op) -> !transform.any_op
            }
          }
        }
      }
      transform.yield
    }
  }
}
