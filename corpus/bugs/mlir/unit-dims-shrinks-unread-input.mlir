// RUN: mlir-opt %s --pass-pipeline='builtin.module(linalg-fold-unit-extent-dims)'
func.func @main(%t: tensor<3xf32>, %window: tensor<2xf32>, %start: tensor<1xf32>) -> tensor<1xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i * 3 + k)>, affine_map<(i, k) -> (k)>,
      affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%t, %window : tensor<3xf32>, tensor<2xf32>) outs(%start : tensor<1xf32>) {
  ^bb0(%x: f32, %unused: f32, %most: f32):
    %next = arith.maximumf %most, %x : f32
    linalg.yield %next : f32
  } -> tensor<1xf32>
  return %r : tensor<1xf32>
}
