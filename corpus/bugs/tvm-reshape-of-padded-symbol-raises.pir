passfuzz 2
target tvm
passes symbolic,ConvertToDataflow
input [[2.0, 2.0, 2.0, 2.0, 2.0, 2.0, 2.0, 2.0], [2.0, 2.0, 2.0, 2.0, 2.0, 2.0, 2.0, 2.0]]

func @main(%0: tensor<2x8xf32>) {
  %1 = const 0.0 : tensor<2x34x8xf32>
  %2 = const 0.0 : f32
  %3 = pad %1, %2 low=[0, 0, 1] high=[0, 0, 1] : tensor<2x34x10xf32>
  return
}
