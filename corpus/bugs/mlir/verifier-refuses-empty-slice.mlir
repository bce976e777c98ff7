// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize{bufferize-function-boundaries})'
func.func @main(%t: tensor<0xi32>, %x: i32) -> tensor<2xi32> {
  %r = tensor.pad %t low[2] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : i32
  } : tensor<0xi32> to tensor<2xi32>
  return %r : tensor<2xi32>
}
