passfuzz 2
target xla
passes default
input [[0, 1], [0, 0]]

// A check fails in the emitter, which has no bit offset for the packed elements.
func @main(%x: tensor<2x2xi2>) -> tensor<2x4xi2> {
  %r = concat %x, %x axis=1
  return %r
}
