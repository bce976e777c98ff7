passfuzz 2
target tvm
passes LambdaLift
input 1

func @main(%x: i64) -> i64 {
  %f = closure %self(%y: i64) : fn(i64) -> (i64) {
    yield %x
  }
  %t = tuple %f
  %g = project %t index=0
  %a = apply %g, %x : i64
  return %a
}
