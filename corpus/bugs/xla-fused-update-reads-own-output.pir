passfuzz 1
target xla
passes default,quick-codegen
input [[0, 6]], 0, 1

// The index is read from the array that the fusion updates in place, once for each element.
func @main(%t: tensor<1x2xi64>, %zero: i64, %x: i64) -> tensor<2x1x1xi64> {
  %a = reshape %t : tensor<2x1x1xi64>
  %b = reshape %a : tensor<1x2x1xi64>
  %i = extract %b, %zero, %zero, %zero : i64
  %r = insert %a, %x, %i, %zero, %zero : tensor<2x1x1xi64>
  return %r
}
