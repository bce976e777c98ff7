passfuzz 2
target iree
passes
input [[0, 0, 0, 0], [0, 0, 0, 0]], 0

func @main(%a: tensor<2x4xi32>, %i: i64) -> tensor<2x4xi32> {
  %one = const 1 : i64
  %five = const 5 : i32
  %r = insert %a, %five, %i, %one
  return %r
}
