passfuzz 1
target onnx
passes library-ops,onnxscript
input 1, 0, 0.0, 0.0

func @main(%0: i64, %1: i64, %2: f32, %3: f32) -> f32 {
  %4 = for %1, %0, %0, %2 : f32 do(%5: i64, %6: f32) {
    yield %3
  }
  %7 = const 1.0 : f32
  %8 = min %4, %7 : f32
  %9 = max %8, %7 : f32
  return %9
}
