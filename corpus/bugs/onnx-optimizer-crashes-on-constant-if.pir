passfuzz 1
target onnx
passes onnxoptimizer
input 0.0

func @main(%0: f32) -> f32 {
  %1 = const false : bool
  %2 = if %1 : f32 {
    yield %0
  } else {
    %3 = const 0.0 : f32
    %4 = mul %3, %3 : f32
    yield %4
  }
  return %2
}
