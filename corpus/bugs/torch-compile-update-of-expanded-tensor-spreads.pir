// wrong-result in inductor: broadcast, scatter
passfuzz 2
target torch-compile
passes inductor
input [[4, 1]], [1]

func @main(%0: tensor<1x2xi64>, %1: tensor<1xi64>) -> tensor<2x2xi64> {
  %2 = const 0 : tensor<2xi64>
  %3 = broadcast %2 : tensor<2x2xi64>
  %4 = scatter %3, %1, %0 axis=0 : tensor<2x2xi64>
  return %4
}
