// wrong-result in inductor: whole-graph, add, mul, matmul
passfuzz 1
target torch-compile
passes inductor,whole-graph
input [1.0, 2.0], [[1.0, 2.0], [3.0, 4.0]], [[1.0, 2.0], [3.0, 4.0]]

func @main(%0: tensor<2xf32>, %1: tensor<2x2xf32>, %2: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %3 = matmul %1, %2 : tensor<2x2xf32>
  %4 = const 0.0 : f32
  %5 = mul %4, %3 : tensor<2x2xf32>
  %6 = add %0, %5 : tensor<2x2xf32>
  return %6
}
