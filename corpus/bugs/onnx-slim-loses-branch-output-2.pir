passfuzz 1
target onnx
passes onnxslim
input [[0.0, 0.0, 0.0], [0.0, 0.0, 0.0], [0.0, 0.0, 0.0]], [[0.0, 0.0, 0.0], [0.0, 0.0, 0.0], [0.0, 0.0, 0.0]]

func @main(%0: tensor<3x3xf32>, %1: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %2 = const 0.0 : f32
  %3 = from_elements %2, %2, %2, %2, %2, %2, %2, %2, %2 : tensor<3x3xf32>
  %4 = const 2 : i8
  %5 = switch %4 : tensor<3x3xf32> case 0 {
    yield %1
  } case 1 {
    yield %0
  } default {
    yield %3
  }
  return %3
}
