passfuzz 2
target xla
passes default,barriers
input 0.0, [[1, 0, 2], [0, 3, 0], [1, 1, 0]]

// The sums past column 32,767 are those of other columns.
func @main(%start: f32, %basis: tensor<3x3xf32>) -> tensor<32771xf32> {
  %counts = iota axis=0 : tensor<98313xi32>
  %period = const 13 : i32
  %rests = rem %counts, %period
  %floats = convert %rests : tensor<98313xf32>
  %rows = reshape %floats : tensor<32771x3xf32>
  %shifted = add %rows, %start
  %points = copy %shifted layout=0
  %columns = transpose %points perm=[1, 0]
  %moved = matmul %basis, %columns
  %squares = mul %moved, %moved
  %r = reduce %squares combine=add axis=0
  return %r
}
