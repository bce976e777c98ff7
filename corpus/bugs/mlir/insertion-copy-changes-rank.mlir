// invalid-ir in transform-interpreter
// 'linalg.copy' op expected operand rank (1) to match the result rank of indexing_map #0 (2)
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter{entry-point=insertions_to_copies})'

module {
  func.func @main(%0: tensor<1x1xi64>, %1: tensor<1x1xi64>, %2: tensor<1xi32>, %3: i64) {
    %4 = index.casts %3 : i64 to index
    %5 = index.constant 1
    %6 = tensor.from_elements %5 : tensor<1xindex>
    %7 = tensor.reshape %0(%6) : (tensor<1x1xi64>, tensor<1xindex>) -> tensor<1xi64>
    %8 = tensor.insert_slice %7 into %1[%4, %4] [1, 1] [1, 1] : tensor<1xi64> into tensor<1x1xi64>
    return
  }
  module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @insertions_to_copies(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match ops{["tensor.insert_slice"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            transform.structured.insert_slice_to_copy %op : (!transform.any_op) -> !transform.any_op
          }
        }
      }
      transform.yield
    }
  }
}
