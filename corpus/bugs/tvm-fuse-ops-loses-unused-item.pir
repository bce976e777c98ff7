passfuzz 2
target tvm
passes FuseOps
input true, 1

func @f(%y: i64) -> i64, i64 {
  return %y, %y
}

func @main(%c: bool, %x: i64) -> i64 {
  %r = if %c : i64 {
    %a, %b = call @f(%x)
    yield %x
  } else {
    yield %x
  }
  return %r
}
