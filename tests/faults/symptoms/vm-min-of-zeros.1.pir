passfuzz 1
passes
input -0.0, [[[[1.0]]]], 0.0

func @main(%0: f32, %1: buffer<1x1x1x1xf32>, %2: f32) {
  copy_into %1, %0
  inplace %1, %2 combine=min
  return
}
