// wrong-result in onnxruntime (NotWhereFusion): ne, select
passfuzz 1
target onnx
passes onnxruntime
input -0.0

func @main(%0: f32) -> f32 {
  %1 = ne %0, %0 : bool
  %2 = select %1, %0, %0 : f32
  return %2
}
