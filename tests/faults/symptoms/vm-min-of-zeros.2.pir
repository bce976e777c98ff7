passfuzz 1
passes
input [[[nan], [-0.0]]], [[0.0]]

func @main(%0: tensor<1x2x1xf32>, %1: tensor<1x1xf32>) -> tensor<1x2x1xf32> {
  %2 = min %0, %1 : tensor<1x2x1xf32>
  return %2
}
