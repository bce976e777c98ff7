// crash in onnxruntime (ConstantFolding): op_kernel_context.h: Missing Input: 
passfuzz 2
target onnx
passes onnxruntime
input [2.0], [0.0], true, [0.0]

func @main(%0: tensor<1xf64>, %1: tensor<1xf64>, %2: bool, %3: tensor<1xf64>) -> tensor<1xf64> {
  %4 = if %2 : tensor<1xf64> {
    %5 = const 0 : i8
    %6 = switch %5 : tensor<1xf64> case 0 {
      yield %1
    } default {
      yield %0
    }
    %7 = sort %6 axis=0 : tensor<1xf64>
    yield %3
  } else {
    yield %3
  }
  return %4
}
