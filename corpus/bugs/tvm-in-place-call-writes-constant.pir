passfuzz 2
target tvm
passes DataflowUseInplaceCalls
input [1, 2]
input [1, 2]

func @main(%x: tensor<2xi32>) -> tensor<2xi32> {
  %c = const [3, 4] : tensor<2xi32>
  %r = sub %c, %x
  return %r
}
