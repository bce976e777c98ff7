// invalid-ir in onnxoptimizer (eliminate_shape_op): InferenceError in check_model: ShapeInferenceError Inference error(s): (op_type:Loop): ShapeInferenceError Inference er
passfuzz 2
target onnx
passes onnxoptimizer
input 0, [[0]], 1, 0, 0, [0], 0, 0, [0], [[1]], false

func @main(%0: i8, %1: tensor<?x?xi8>, %2: i64, %3: i64, %4: i64, %5: tensor<?xi64>, %6: i8, %7: i8, %8: tensor<?xi64>, %9: tensor<1x1xi8>, %10: bool) -> i8 {
  %11 = for %4, %3, %2, %0 : i8 do(%12: i64, %13: i8) {
    %14 = switch %13 : tensor<?xi64> case 0 {
      yield %5
    } default {
      %15 = if %10 : tensor<?x?xi8> {
        yield %1
      } else {
        %16 = const 0 : i8
        %17 = dim %9 axis=0 : i64
        %18 = const 0 : tensor<1x1xi8>
        %19 = dim %18 axis=0 : i64
        %20 = dim %18 axis=1 : i64
        %21 = broadcast %7, %19, %20 : tensor<?x?xi8>
        %22 = cast %9 : tensor<?x?xi8>
        yield %22
      }
      %23 = const 0.0 : tensor<1x1xf32>
      %24 = dim %23 axis=0 : i64
      %25 = broadcast %23, %24, %3, %2 : tensor<?x?x1x?xf32>
      %26 = reshape %25 : tensor<1xf32>
      %27 = broadcast %12 : tensor<1xi64>
      yield %8
    }
    yield %6
  }
  return %11
}
