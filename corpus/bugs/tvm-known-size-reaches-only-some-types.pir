passfuzz 2
target tvm
passes symbolic,match-cast,CanonicalizeBindings
input [1.0, 2.0]

func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %c = const [3.0, 4.0] : tensor<2xf32>
  %a = sub %x, %c
  %r = sub %a, %c
  return %r
}
