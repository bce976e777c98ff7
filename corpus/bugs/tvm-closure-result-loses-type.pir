passfuzz 2
target tvm
passes
input 1

func @main(%x: i64) -> i64 {
  %f = closure %self(%y: i64) : fn(i64) -> (i64, i64) {
    yield %x, %y
  }
  %a, %b = apply %f, %x : i64, i64
  return %a
}
