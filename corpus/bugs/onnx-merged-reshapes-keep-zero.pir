passfuzz 1
target onnx
passes library-ops,onnxoptimizer
input [[2.0, 2.0, 2.0, 2.0], [2.0, 2.0, 2.0, 2.0], [2.0, 2.0, 2.0, 2.0], [2.0, 2.0, 2.0, 2.0]]

func @main(%0: tensor<4x4xf32>) -> tensor<2x2x2x2xf32> {
  %1 = reshape %0 : tensor<2x2x4xf32>
  %2 = reshape %1 : tensor<2x2x2x2xf32>
  return %2
}
