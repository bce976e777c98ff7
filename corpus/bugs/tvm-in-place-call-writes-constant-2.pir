passfuzz 2
target tvm
passes DataflowUseInplaceCalls
input 0.0, 1, [0.5, 4.0], 0

func @main(%0: f32, %1: i64, %2: tensor<2xf32>, %3: i64) -> tensor<2xf32> {
  %4 = insert %2, %0, %1 : tensor<2xf32>
  %5 = insert %4, %0, %3 : tensor<2xf32>
  return %5
}
