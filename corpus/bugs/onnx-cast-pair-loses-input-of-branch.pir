// crash in kernels: Non-zero status code returned while running If node. Status Message: Non-zero status code returned while running Cos no
passfuzz 2
target onnx
passes
input 0.0, 0.0, 0.0, true

func @main(%0: f32, %1: f32, %2: f32, %3: bool) -> f32 {
  %4 = convert %0 : f64
  %5 = convert %4 : f32
  %6 = if %3 : f32 {
    %7 = cos %5 : f32
    yield %7
  } else {
    yield %2
  }
  return %1
}
