passfuzz 1
target onnx
passes functions,onnxslim
input true, 0.0

func @main(%0: bool, %1: f32) -> f32 {
  %2 = call @f1() : f32
  %3 = if %0 : f32 {
    yield %1
  } else {
    yield %1
  }
  return %3
}

func @f1() -> f32 {
  %0 = const 0.0 : f32
  return %0
}
