passfuzz 1
target onnx
passes sequences,onnxslim
input 0

func @main(%0: i64) -> f32 {
  %1 = const 0.0 : tensor<1xf32>
  %2 = extract %1, %0 : f32
  return %2
}
