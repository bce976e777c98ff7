// wrong-result in aot_eager: whole-graph, gather
passfuzz 2
target torch-compile
passes whole-graph,aot_eager
input [[[[1.0, 2.0]], [[3.0, 4.0]]], [[[5.0, 6.0]], [[7.0, 8.0]]]]

func @main(%0: tensor<2x2x1x2xf64>) -> tensor<2x2x1x2xf64> {
  %1 = const [0, 1] : tensor<2xi64>
  %2 = gather %0, %1 axis=3 : tensor<2x2x1x2xf64>
  return %2
}
