// crash in onnxruntime (ConstantFolding): op_kernel_context.h: Missing Input: _if_else_branch_
passfuzz 1
target onnx
passes onnxruntime
input 0, [2.0, 2.0], [1.0, 1.0], 0, 0, [1.0, 1.0], [0.0, 0.0], true, 1, [2.0, 2.0], -2, 0

func @main(%0: i32, %1: tensor<2xf64>, %2: tensor<2xf64>, %3: i64, %4: i64, %5: tensor<2xf64>, %6: tensor<2xf64>, %7: bool, %8: i32, %9: tensor<2xf64>, %10: i32, %11: i32) -> tensor<2xf64> {
  %12 = const 2 : i64
  %13 = switch %12 : tensor<2xf64> case 0 {
    yield %6
  } case 1 {
    yield %9
  } default {
    %14 = convert %7 : i64
    for %10, %11, %8 do(%15: i32) {
      %16 = extract_slice %5, %14 : tensor<1xf64>
      yield
    }
    yield %5
  }
  return %13
}
