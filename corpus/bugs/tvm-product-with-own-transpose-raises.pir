passfuzz 2
target tvm
passes FuseTransposeMatmul
input [[0.0]]

func @main(%0: tensor<1x1xf32>) -> tensor<1x1xf32> {
  %1 = transpose %0 perm=[1, 0] : tensor<1x1xf32>
  %2 = matmul %0, %1 : tensor<1x1xf32>
  return %2
}
