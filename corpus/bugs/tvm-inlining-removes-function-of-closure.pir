passfuzz 2
target tvm
passes work-arounds,LambdaLift,InlinePrivateFunctions
input 1

func @main(%x: i32) -> i32 {
  %f = closure %self() : fn() -> (i32) {
    yield %x
  }
  %r = apply %f
  return %r
}
