passfuzz 1
target xla
passes default
input 12

// 12 * 12 wraps to -112, but algsimp takes a square as not negative and drops the abs.
func @main(%a: i8) -> i8 {
  %square = mul %a, %a : i8
  %r = abs %square : i8
  return %r
}
