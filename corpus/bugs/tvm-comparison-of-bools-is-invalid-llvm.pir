passfuzz 2
target tvm
passes
input true, false

func @main(%x: bool, %y: bool) -> bool {
  %r = ne %x, %y
  return %r
}
