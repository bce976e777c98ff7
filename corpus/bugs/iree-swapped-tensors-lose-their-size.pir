passfuzz 2
target iree
passes
input 3, [1, 2], [3, 4]

func @main(%n: i64, %a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
  %zero = const 0 : i64
  %one = const 1 : i64
  %p, %q = for %zero, %n, %one, %a, %b do(%i: i64, %x: tensor<?xi32>, %y: tensor<?xi32>) {
    yield %y, %x
  }
  return %q
}
