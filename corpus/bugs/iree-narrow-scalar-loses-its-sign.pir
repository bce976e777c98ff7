passfuzz 2
target iree
passes
input -5, 0

func @main(%a: i8, %b: i8) -> i8 {
  %r = min %b, %a
  return %r
}
