passfuzz 2
target iree
passes
input [[], [], []]

func @main(%a: tensor<?x0xi32>) -> tensor<?x4xi32> {
  %b = const [] : tensor<0x4xi32>
  %r = matmul %a, %b
  return %r
}
