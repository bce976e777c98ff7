passfuzz 2
target onnx
passes onnxruntime
input 0.0, [0.0, 0.0], [[0.0, 0.0]]

func @main(%0: f32, %1: tensor<2xf32>, %2: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %3 = add %2, %0 : tensor<1x2xf32>
  %4 = const 1 : i8
  %5 = switch %4 : tensor<2xf32> case 0 {
    yield %1
  } default {
    %6 = reduce %3 combine=add axis=0 : tensor<2xf32>
    yield %6
  }
  %7 = dim %3 axis=0 : i64
  %8 = broadcast %5, %7 : tensor<?x2xf32>
  return %2
}
