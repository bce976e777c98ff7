passfuzz 2
target tvm
passes
input [1.0, 2.0]

func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %e = const 0.5 : f32
  %r = rms_norm %x, %e axis=0
  return %r
}
