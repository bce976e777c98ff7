passfuzz 1
target torch-compile
passes library-ops,inductor
input [1, 2, 3, 4], [7, 8]

// The scatter is done in the argument's memory, which the fill then overwrites.
func @main(%a: buffer<4xi64>, %s: tensor<2xi64>) -> tensor<4xi64> {
  %zero = const 0 : i64
  %one = const 1 : i64
  %t = to_tensor %a
  %r = insert_slice %t, %s, %one
  fill %a, %zero
  return %r
}
