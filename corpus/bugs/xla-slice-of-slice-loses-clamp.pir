passfuzz 1
target xla
passes default
input [1, 2, 3, 4, 5, 6, 7, 8], 0, 2

// The second offset clamps to 1, but algsimp merges the slices and reads past the first.
func @main(%t: tensor<8xi64>, %i: i64, %j: i64) -> tensor<1xi64> {
  %pair = extract_slice %t, %i : tensor<2xi64>
  %r = extract_slice %pair, %j : tensor<1xi64>
  return %r
}
