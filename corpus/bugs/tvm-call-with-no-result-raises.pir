passfuzz 2
target tvm
passes
input 1

func @f(%y: i64) {
  print %y
  return
}

func @main(%x: i64) -> i64 {
  call @f(%x)
  return %x
}
