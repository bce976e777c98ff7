// wrong-result in lowering: rem, sqrt
passfuzz 2
target iree
passes
input 2.0, 3.0

func @main(%0: f32, %1: f32) -> f32 {
  %2 = rem %0, %1 : f32
  %3 = sqrt %2 : f32
  return %3
}
