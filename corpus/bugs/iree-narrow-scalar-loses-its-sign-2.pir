passfuzz 2
target iree
passes
input -5, 1

func @main(%x: i16, %y: i16) -> bool {
  %r = lt %x, %y
  return %r
}
