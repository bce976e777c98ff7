passfuzz 2
target tvm
passes FoldConstant,CombineParallelMatmul
input [[1, 2], [3, 4]]

func @main(%x: tensor<2x2xi64>) -> tensor<2x2xi64> {
  %c = const 1 : tensor<2x2xi64>
  %r = matmul %c, %x
  return %r
}
