passfuzz 2
target iree
passes
input -5, 1

func @main(%x: i8, %y: i8) -> bool {
  %r = lt %x, %y
  return %r
}
