// cause: 21. lower_unpack takes an unpack whose outer sizes are all 1 for a slice, though its tile belongs to another axis.
// invalid-ir in transform-interpreter
// slice along dimension 1 runs out-of-bounds: 1 >= 1
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter{entry-point=lower_unpack})'

module {
  func.func @main(%0: tensor<2x1xi64>, %1: tensor<1xi32>, %2: tensor<2x1xi64>) {
    cf.br ^b0
  ^b0:
    %3 = tensor.empty() : tensor<1x1x2xi64>
    %4 = linalg.pack %0 inner_dims_pos = [0] inner_tiles = [2] into %3 : tensor<2x1xi64> -> tensor<1x1x2xi64>
    %5 = tensor.empty() : tensor<1x1x2xi64>
    %6 = linalg.pack %2 inner_dims_pos = [0] inner_tiles = [2] into %5 : tensor<2x1xi64> -> tensor<1x1x2xi64>
    %7 = tensor.empty() : tensor<1x1x2xi64>
    %8 = linalg.add ins(%4, %6 : tensor<1x1x2xi64>, tensor<1x1x2xi64>) outs(%7 : tensor<1x1x2xi64>) -> tensor<1x1x2xi64>
    %9 = tensor.empty() : tensor<2x1xi64>
    %10 = linalg.unpack %8 inner_dims_pos = [0] inner_tiles = [2] into %9 : tensor<1x1x2xi64> -> tensor<2x1xi64>
    cf.br ^b1(%10 : tensor<2x1xi64>)
  ^b1(%11: tensor<2x1xi64>):
    cf.br ^b2
  ^b2:
    cf.br ^b3
  ^b3:
    cf.br ^b4
  ^b4:
    return
  }
  module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @lower_unpack(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match ops{["linalg.unpack", "tensor.unpack"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            %unpack = transform.cast %op : !transform.any_op to !transform.op<"linalg.unpack">
            transform.structured.lower_unpack %unpack : (!transform.op<"linalg.unpack">) -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
          }
        }
      }
      transform.yield
    }
  }
}
