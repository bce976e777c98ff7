passfuzz 1
target onnx
passes onnxslim
input 0.0

func @main(%0: f64) -> f64 {
  %1 = const 1 : i32
  %2, %3 = switch %1 : f64, f64 case 0 {
    yield %0, %0
  } default {
    %4 = const 0.0 : f64
    %5 = min %4, %4 : f64
    yield %5, %5
  }
  return %2
}
