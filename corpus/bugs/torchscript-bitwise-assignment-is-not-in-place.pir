passfuzz 1
target torchscript
passes operators,frontend
input [1, 2], [4, 4]

// The front end turns `a |= b` into `a = a | b`, so the argument keeps its old contents.
func @main(%a: buffer<2xi64>, %b: tensor<2xi64>) {
  inplace %a, %b combine=or
  return
}
