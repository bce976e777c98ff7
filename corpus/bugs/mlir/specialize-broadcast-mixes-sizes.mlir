// RUN: mlir-opt %s --pass-pipeline='builtin.module(linalg-specialize-generic-ops)'
// input: [1, 2], [[0, 0]]
func.func @main(%row: tensor<2xi32>, %all: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%row : tensor<2xi32>) outs(%all : tensor<?x?xi32>) {
  ^bb0(%x: i32, %old: i32):
    linalg.yield %x : i32
  } -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}
