passfuzz 2
target tvm
passes DataflowUseInplaceCalls,FoldConstant
input 1
input 1

func @main(%x: i64) -> i64 {
  %c = const -5 : i64
  %a = abs %c
  %r = add %a, %x
  return %r
}
