passfuzz 2
target iree
passes
input [[[[1, 2, 3], [4, 5, 6]], [[1, 2, 3], [4, 5, 6]]]]

func @main(%a: tensor<1x2x2x3xf32>) -> tensor<1x2x1x1xf32> {
  %low = const -100 : f32
  %n = neg %a
  %r = pool %n, %low combine=max window=[1, 1, 2, 2] strides=[1, 1, 2, 2]
  return %r
}
