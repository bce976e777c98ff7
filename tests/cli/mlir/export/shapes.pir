// has: tensor.dim
// has: tensor.reshape
// has: tensor.cast
// has: dense<> : tensor<0x2xf32>
// has: linalg.broadcast
// has: memref<?x3xf32>
// has: tensor<1x1x2x1x1x3x1x1xf32>
passfuzz 2
input [[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]], [[10.0, 20.0, 30.0]], [[0.0, 0.0, 0.0], [1.0, 1.0, 1.0]]
input [[1.0, 2.0, 3.0]], [[1.0, 1.0, 1.0], [2.0, 2.0, 2.0]], [[7.0, 8.0, 9.0], [1.0, 1.0, 1.0]]

func @main(%a: tensor<?x3xf32>, %b: tensor<?x3xf32>, %m: buffer<?x3xf32>) -> (tensor<?x?xf32>, tensor<f32>, tensor<2xf32>, tensor<1x1x2x1x1x3x1x1xf32>, tensor<?x3xf32>, tensor<2x?x3xf32>, tensor<?x?xf32>) {
  %sum = sub %a, %b
  %rows = dim %sum axis=0
  %three = const 3 : i64
  %zero = const 0 : i64
  %one = const 1 : index
  %turned = reshape %sum, %three, %rows : tensor<?x?xf32>
  %corner = extract_slice %sum, %zero, %one : tensor<1x1xf32>
  %single = reshape %corner : tensor<f32>
  %negated = neg %single
  %none = const 1.0 : tensor<0x2xf32>
  %nothing = reduce %none combine=add axis=0
  %fixed = cast %sum : tensor<2x3xf32>
  %deep = reshape %fixed : tensor<1x1x2x1x1x3x1x1xf32>
  %joined = concat %a, %b, %fixed axis=0
  %stack = broadcast %sum, %rows : tensor<2x?x3xf32>
  inplace %m, %a combine=add
  %column = view_index %m, %one axis=1
  %cell = view_index %column, %one axis=0
  copy_into %cell, %negated
  %across = transpose %sum perm=[1, 0]
  %product = matmul %sum, %across
  return %turned, %negated, %nothing, %deep, %joined, %stack, %product
}
