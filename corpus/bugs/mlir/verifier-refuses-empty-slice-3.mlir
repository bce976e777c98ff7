// invalid-ir in transform-interpreter
// offset 1 is out-of-bounds: 2 >= 2
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter{entry-point=destinations})'

module {
  func.func @main(%0: tensor<2x0xf32>, %1: f32) {
    %2 = tensor.pad %0 low[0, 2] high[0, 0] {
    ^bb0(%3: index, %4: index):
      tensor.yield %1 : f32
    } : tensor<2x0xf32> to tensor<2x2xf32>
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
