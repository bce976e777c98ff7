// has: linalg.softmax dimension(1)
// has: linalg.tanh
// has: math.erf
// has: math.atan2
passfuzz 2
input [[0.5, -1.25, 2.0], [3.0, 0.1, -0.7]]

func @main(%x: tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) {
  %shares = softmax %x axis=1
  %bent = tanh %x
  %gated = gelu %x
  %angle = atan2 %bent, %gated
  return %shares, %gated, %angle
}
