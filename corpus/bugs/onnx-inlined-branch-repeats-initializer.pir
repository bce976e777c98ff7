passfuzz 1
target onnx
passes onnxoptimizer
input 0, 0, 0.0, 0, false

func @main(%0: i64, %1: i64, %2: f32, %3: i64, %4: bool) -> i64 {
  %5 = if %4 : i64 {
    %6 = const true : bool
    %7 = if %6 : tuple<f32> {
      %8 = const 0 : i64
      %9 = rem %3, %8 : i64
      %10 = tuple %2 : tuple<f32>
      yield %10
    } else {
      %11 = tuple %2 : tuple<f32>
      yield %11
    }
    yield %0
  } else {
    yield %1
  }
  return %5
}
