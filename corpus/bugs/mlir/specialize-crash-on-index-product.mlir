// RUN: mlir-opt %s --pass-pipeline='builtin.module(linalg-specialize-generic-ops)'
func.func @main(%a: tensor<2x2xindex>, %c: tensor<2x2xindex>) -> tensor<2x2xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>,
      affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %a : tensor<2x2xindex>, tensor<2x2xindex>) outs(%c : tensor<2x2xindex>) {
  ^bb0(%x: index, %y: index, %sum: index):
    %product = arith.muli %x, %y : index
    %next = arith.addi %sum, %product : index
    linalg.yield %next : index
  } -> tensor<2x2xindex>
  return %r : tensor<2x2xindex>
}
