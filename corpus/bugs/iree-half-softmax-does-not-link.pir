passfuzz 2
target iree
passes
input [[1], [2], [3]]

func @main(%a: tensor<3x1xf16>) -> tensor<3x1xf16> {
  %r = softmax %a axis=0
  return %r
}
