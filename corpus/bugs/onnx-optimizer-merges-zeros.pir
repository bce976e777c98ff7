passfuzz 1
target onnx
passes onnxoptimizer
input 0.0, 0.0

func @main(%0: f64, %1: f64) -> tensor<4x3xf64> {
  %2 = const 0.0 : f64
  %3 = const -0.0 : f64
  %4 = from_elements %1, %1, %1, %1, %1, %1, %1, %1, %1, %0, %2, %3 : tensor<4x3xf64>
  return %4
}
