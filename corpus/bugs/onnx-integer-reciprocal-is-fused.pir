passfuzz 2
target onnx
passes onnxruntime
input 2, 6

func @main(%x: i64, %y: i64) -> i64 {
  %one = const 1 : i64
  %q = div %one, %x
  %r = mul %q, %y
  return %r
}
