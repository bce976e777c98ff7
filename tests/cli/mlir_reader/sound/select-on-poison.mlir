// RUN: mlir-opt %s --one-shot-bufferize
// input: true, [1], [2]
// input: false, [1], [2]
func.func @main(%c: i1, %a: tensor<1xi8>, %b: tensor<1xi8>) -> tensor<1xi8> {
  %p = ub.poison : i1
  %maybe = arith.select %c, %c, %p : i1
  %r = arith.select %maybe, %a, %b : tensor<1xi8>
  return %r : tensor<1xi8>
}
