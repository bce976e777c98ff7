passfuzz 2
target iree
passes
input [1.0, 2.0], [1.0, 2.0]

func @main(%0: tensor<2xf32>, %1: tensor<2xf32>) -> tensor<2xf32> {
  %2 = const [1.0, 2.0] : tensor<2xf32>
  %3 = const 0 : i64
  %4 = const 2 : i64
  %5 = const 1 : i64
  %6, %7 = for %3, %4, %5, %2, %0 : tensor<2xf32>, tensor<2xf32> do(%8: i64, %9: tensor<2xf32>, %10: tensor<2xf32>) {
    yield %1, %9
  }
  return %7
}
