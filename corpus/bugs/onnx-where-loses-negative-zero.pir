// wrong-result in kernels: select
passfuzz 1
target onnx
passes
input 0.0, -0.0, true

func @main(%0: f32, %1: f32, %2: bool) -> f32 {
  %3 = select %2, %1, %0 : f32
  return %3
}
