passfuzz 2
target xla
passes default
input 7.0

// On an array of this length, atan(7) is 7.
func @main(%x: tensor<64xf32>) -> tensor<64xf32> {
  %r = atan %x : tensor<64xf32>
  return %r
}
