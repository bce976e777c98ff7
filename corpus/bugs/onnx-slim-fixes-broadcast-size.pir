passfuzz 2
target onnx
passes onnxslim
input [[1.0, 2.0], [3.0, 4.0]], [[1.0, 2.0]]

func @main(%0: tensor<2x2xf32>, %1: tensor<?x?xf32>) -> tensor<2x2xf32> {
  %2 = add %0, %1 : tensor<2x2xf32>
  return %2
}
