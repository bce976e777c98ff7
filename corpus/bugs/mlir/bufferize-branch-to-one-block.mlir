// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize{bufferize-function-boundaries})'
func.func @main(%c: i1, %a: tensor<1xi32>, %b: tensor<1xi32>) {
  cf.cond_br %c, ^next(%a : tensor<1xi32>), ^next(%b : tensor<1xi32>)
^next(%t: tensor<1xi32>):
  return
}
