passfuzz 2
target iree
passes
input 0, [7, 4]

func @main(%0: i32, %1: tensor<2xi32>) -> tensor<2xi32>, tensor<2xbool> {
  %2 = const [1, 2] : tensor<2xi32>
  %3 = gt %1, %2 : tensor<2xbool>
  %4 = const 0 : i64
  %5 = convert %0 : i64
  %6 = const 1 : i64
  %7 = for %4, %5, %6, %1 : tensor<2xi32> do(%8: i64, %9: tensor<2xi32>) {
    yield %2
  }
  return %7, %3
}
