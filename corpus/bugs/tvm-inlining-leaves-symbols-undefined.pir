passfuzz 2
target tvm
passes symbolic,InlinePrivateFunctions
input [1, 2]

func @main(%x: tensor<2xi32>) -> tensor<1x2xi32> {
  %r = call @row(%x)
  return %r
}

func @row(%x: tensor<2xi32>) -> tensor<1x2xi32> {
  %r = reshape %x : tensor<1x2xi32>
  return %r
}
