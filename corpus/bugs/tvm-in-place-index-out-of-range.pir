passfuzz 2
target tvm
passes DataflowUseInplaceCalls
input 1

func @main(%x: i64) -> i64 {
  %a = abs %x
  %one = const 1 : i64
  %r = add %one, %a
  return %r
}
