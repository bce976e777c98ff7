passfuzz 2
target tvm
passes
input [[], []]

func @main(%x: tensor<2x0xf32>) -> tensor<2x0xf32> {
  %i = const [1, 0] : tensor<2xi64>
  %r = scatter %x, %i, %x axis=0
  return %r
}
