// crash in onnxruntime (ConstantFolding): SIGSEGV
passfuzz 1
target onnx
passes onnxruntime
input 4, [[[2, 4]], [[3, 6]]], [[[7], [0]]], 0, [[0, 0]], [[0, 0]], [[0, 0]], 0, [[1, 1]], [[1, 1]], [[0, 0]], [[[0], [0]]]

func @main(%0: i32, %1: tensor<2x1x2xi32>, %2: tensor<1x2x1xi32>, %3: i32, %4: tensor<1x2xi32>, %5: tensor<1x2xi32>, %6: tensor<1x2xi32>, %7: i32, %8: tensor<1x2xi32>, %9: tensor<1x2xi32>, %10: tensor<1x2xi32>, %11: tensor<1x2x1xi32>) -> tensor<1x2x1xi32> {
  %12 = const true : bool
  %13, %14, %15 = if %12 : i32, tuple<tensor<1x2xi32>, tensor<1x2xi32>>, i32 {
    %16 = if %12 : tuple<tensor<1x2xi32>, tensor<1x2xi32>> {
      %17, %18 = switch %7 : tensor<1x2xi32>, tensor<1x2xi32> case 0 {
        %19 = const 1 : tensor<1x2xi32>
        %20 = const 1 : tensor<1x2xi32>
        yield %19, %20
      } case 1 {
        %21 = const 0 : tensor<1x2xi32>
        yield %21, %6
      } default {
        yield %5, %4
      }
      %22 = const 5 : tensor<1x2xi32>
      %23 = max %22, %8 : tensor<1x2xi32>
      %24 = tuple %23, %23 : tuple<tensor<1x2xi32>, tensor<1x2xi32>>
      yield %24
    } else {
      %25 = const 0.0 : tensor<1x2x1xf64>
      %26 = const 0.0 : f64
      %27 = tuple %10, %10 : tuple<tensor<1x2xi32>, tensor<1x2xi32>>
      yield %27
    }
    %28 = const 8 : i32
    %29 = const 4 : i32
    yield %29, %16, %28
  } else {
    %30 = tuple %9, %8 : tuple<tensor<1x2xi32>, tensor<1x2xi32>>
    %31 = const 0 : i32
    yield %31, %30, %3
  }
  return %11
}
