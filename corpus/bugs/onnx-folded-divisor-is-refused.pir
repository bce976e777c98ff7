// crash in onnxruntime (ConstantFolding): Exception during initialization: element_wise_ops.h: b_datai !=  was false. Integer division by zero
passfuzz 1
target onnx
passes onnxruntime
input false

func @main(%0: bool) -> i8 {
  %1 = const 0 : i8
  %2 = and %1, %1 : i8
  %3 = if %0 : i8 {
    %4 = div %1, %2 : i8
    yield %4
  } else {
    yield %1
  }
  return %1
}
