passfuzz 1
target onnx
passes functions,onnxslim
input [1], 0

func @main(%0: tensor<1xi64>, %1: i64) -> tensor<1xi64> {
  %2 = call @f1(%1, %0) : tensor<1xi64>
  return %2
}

func @f1(%0: i64, %1: tensor<1xi64>) -> tensor<1xi64> {
  return %1
}
