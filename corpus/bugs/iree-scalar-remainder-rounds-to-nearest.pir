passfuzz 2
target iree
passes
input 2.0, 3.0

func @main(%x: f32, %y: f32) -> f32 {
  %r = rem %x, %y
  return %r
}
