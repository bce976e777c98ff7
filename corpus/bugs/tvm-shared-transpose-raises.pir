passfuzz 2
target tvm
passes FuseTransposeMatmul
input [[1.0]], [[2.0]]

func @main(%x: tensor<1x1xf32>, %w: tensor<1x1xf32>) -> tensor<1x1xf32>, tensor<1x1xf32> {
  %t = transpose %w perm=[1, 0]
  %r = matmul %x, %t
  return %r, %t
}
