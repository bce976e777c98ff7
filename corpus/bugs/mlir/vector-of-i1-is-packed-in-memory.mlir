// cause: 19 and 21. A transfer of vector<Nxi1> is lowered to a store of packed bits, and memref<Nxi1> has a byte for each.
// wrong-result in convert-vector-to-llvm
// result 0, element [0, 1]: expected false, got poison
// version: LLVM version 21.1.8
// input: [[1, 2], [3, 4]], [[1, 2], [3, 4]]
// expected: [[false, false], [false, false]]
// actual: [[false, poison], [false, poison]]
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter{entry-point=vectorize_all},one-shot-bufferize,convert-vector-to-scf,convert-vector-to-llvm)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts,symbol-dce)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: 0
// CHECK-NEXT: )

module {
  func.func @main(%0: tensor<2x2xi8>, %1: tensor<2x2xi8>) -> (tensor<2x2xi1>) {
    %2 = tensor.empty() : tensor<2x2xi1>
    %3 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%1, %0 : tensor<2x2xi8>, tensor<2x2xi8>) outs(%2 : tensor<2x2xi1>) {
    ^bb0(%4: i8, %5: i8, %6: i1):
      %7 = arith.cmpi ugt, %4, %5 : i8
      linalg.yield %7 : i1
    } -> tensor<2x2xi1>
    return %3 : tensor<2x2xi1>
  }
  func.func @run_inputs() {
    %0 = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>
    %1 = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>
    %2 = func.call @main(%0, %1) : (tensor<2x2xi8>, tensor<2x2xi8>) -> (tensor<2x2xi1>)
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    %3 = arith.constant 0 : index
    %4 = arith.constant 1 : index
    %5 = arith.constant 2 : index
    scf.for %6 = %3 to %5 step %4 {
      %7 = arith.constant 2 : index
      scf.for %8 = %3 to %7 step %4 {
        %9 = tensor.extract %2[%6, %8] : tensor<2x2xi1>
        func.call @print_i1(%9) : (i1) -> ()
      }
    }
    func.call @printClose() : () -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @print_i1(%0: i1) {
    %1 = arith.extui %0 : i1 to i64
    func.call @printI64(%1) : (i64) -> ()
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
