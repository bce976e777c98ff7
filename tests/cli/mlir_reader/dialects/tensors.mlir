func.func @padded(%t: tensor<2x3xi32>, %x: i32) -> (tensor<4x6xi32>, tensor<3x3xi32>) {
  %0 = tensor.pad %t low[1, 2] high[1, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : i32
  } : tensor<2x3xi32> to tensor<4x6xi32>
  %1 = tensor.pad %t low[1, 0] high[0, 0] {
  ^bb0(%i: index, %j: index):
    %k = arith.index_cast %j : index to i32
    tensor.yield %k : i32
  } : tensor<2x3xi32> to tensor<3x3xi32>
  return %0, %1 : tensor<4x6xi32>, tensor<3x3xi32>
}
func.func @slices(%t: tensor<4x6xi32>, %i: index) -> tensor<4x6xi32> {
  %c1 = arith.constant 1 : index
  %k = arith.andi %i, %c1 : index
  %n = arith.addi %k, %c1 : index
  %0 = tensor.extract_slice %t[%k, 1] [1, %n] [1, %n] : tensor<4x6xi32> to tensor<?xi32>
  %1 = tensor.insert_slice %0 into %t[1, 0] [%n, 1] [2, 1] : tensor<?xi32> into tensor<4x6xi32>
  return %1 : tensor<4x6xi32>
}
func.func @dynamic(%a: tensor<?x4xi32>, %b: tensor<4x?xi32>, %c: tensor<?x?xi32>) -> tensor<?xi32> {
  %0 = linalg.matmul ins(%a, %b : tensor<?x4xi32>, tensor<4x?xi32>) outs(%c : tensor<?x?xi32>) -> tensor<?x?xi32>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<?x?xi32> into tensor<?xi32>
  return %1 : tensor<?xi32>
}
func.func @convolved(%x: tensor<1x5x4x2xi8>, %w: tensor<2x2x2x3xi8>, %o: tensor<1x2x2x3xi32>) -> tensor<1x2x2x3xi32> {
  %0 = linalg.conv_2d_nhwc_hwcf {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}
    ins(%x, %w : tensor<1x5x4x2xi8>, tensor<2x2x2x3xi8>) outs(%o : tensor<1x2x2x3xi32>) -> tensor<1x2x2x3xi32>
  return %0 : tensor<1x2x2x3xi32>
}
func.func @turned(%a: tensor<2x3xi32>, %b: tensor<3xi32>) -> tensor<3x2xi32> {
  %e = tensor.empty() : tensor<3x2xi32>
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (j, i)>], iterator_types = ["parallel", "parallel"]}
    ins(%a, %b : tensor<2x3xi32>, tensor<3xi32>) outs(%e : tensor<3x2xi32>) {
  ^bb0(%x: i32, %y: i32, %unused: i32):
    %i = linalg.index 0 : index
    %k = arith.index_cast %i : index to i32
    %s = arith.subi %x, %y : i32
    %r = arith.addi %s, %k : i32
    linalg.yield %r : i32
  } -> tensor<3x2xi32>
  return %0 : tensor<3x2xi32>
}
func.func @threads(%t: tensor<4x2xi32>) -> tensor<4x2xi32> {
  %e = tensor.empty() : tensor<4x2xi32>
  %0 = scf.forall (%i) in (4) shared_outs(%o = %e) -> tensor<4x2xi32> {
    %j = affine.apply affine_map<(i) -> (3 - i)>(%i)
    %row = tensor.extract_slice %t[%j, 0] [1, 2] [1, 1] : tensor<4x2xi32> to tensor<2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %row into %o[%i, 0] [1, 2] [1, 1] : tensor<2xi32> into tensor<4x2xi32>
    }
  }
  return %0 : tensor<4x2xi32>
}
func.func @products(%a: tensor<2x3x2x2xf16>, %b: tensor<2x2x2x4xf16>) -> tensor<4x2x3xf32> {
  %zero = arith.constant dense<0.0> : tensor<4x2x3xf32>
  %0 = linalg.generic {indexing_maps = [affine_map<(k, b, i, j, l) -> (l, i, b, k)>, affine_map<(k, b, i, j, l) -> (b, k, l, j)>, affine_map<(k, b, i, j, l) -> (j, b, i)>], iterator_types = ["reduction", "parallel", "parallel", "parallel", "reduction"]}
    ins(%a, %b : tensor<2x3x2x2xf16>, tensor<2x2x2x4xf16>) outs(%zero : tensor<4x2x3xf32>) {
  ^bb0(%x: f16, %y: f16, %sum: f32):
    %wx = arith.extf %x : f16 to f32
    %wy = arith.extf %y : f16 to f32
    %p = arith.mulf %wx, %wy : f32
    %r = arith.addf %p, %sum : f32
    linalg.yield %r : f32
  } -> tensor<4x2x3xf32>
  return %0 : tensor<4x2x3xf32>
}
