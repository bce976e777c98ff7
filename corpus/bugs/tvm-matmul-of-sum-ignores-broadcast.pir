passfuzz 2
target tvm
passes ExpandMatmulOfSum
input [[1, 2], [3, 4]], 5

func @main(%x: tensor<2x2xi64>, %s: i64) -> tensor<2x2xi64> {
  %sum = add %x, %s
  %r = matmul %x, %sum
  return %r
}
