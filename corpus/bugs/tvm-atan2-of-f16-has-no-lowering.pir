passfuzz 2
target tvm
passes
input 1.0, 2.0

func @main(%x: f16, %y: f16) -> f16 {
  %r = atan2 %x, %y
  return %r
}
