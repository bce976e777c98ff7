passfuzz 2
target iree
passes
input 1, 2

func @main(%x: i64, %y: i64) -> tensor<1x3xi64> {
  %r = from_elements %x, %y, %y : tensor<1x3xi64>
  return %r
}
