// invalid-ir in transform-interpreter
// 'arith.constant' op attribute 'value' failed to satisfy constraint: TypedAttr instance
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter{entry-point=destinations})'

module {
  func.func @main(%0: tensor<2xf32>, %1: f32, %2: tensor<1xi32>) {
    %3 = arith.constant 0 : index
    %4 = tensor.pad %0 low[2] high[%3] {
    ^bb0(%5: index):
      tensor.yield %1 : f32
    } : tensor<2xf32> to tensor<?xf32>
    %6 = tensor.cast %4 : tensor<?xf32> to tensor<4xf32>
    return
  }
  module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @destinations(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match ops{["tensor.from_elements", "tensor.generate", "tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            transform.structured.rewrite_in_destination_passing_style %op : (!transform.any_op) -> !transform.any_op
          }
        }
      }
      transform.yield
    }
  }
}
