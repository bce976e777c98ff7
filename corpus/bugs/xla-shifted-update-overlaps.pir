passfuzz 1
target xla
passes default
input [[[0]], [[1]], [[2]], [[3]]]

// The update is a shifted slice of the array that the fusion writes in place.
func @main(%x: tensor<4x1x1xi32>) -> tensor<1x4x1xi32> {
  %zero = const 0 : i64
  %one = const 1 : i64
  %k = const 1 : i32
  %base = add %x, %k : tensor<4x1x1xi32>
  %front = extract_slice %base, %zero, %zero, %zero : tensor<3x1x1xi32>
  %moved = insert_slice %base, %front, %one, %zero, %zero : tensor<4x1x1xi32>
  %r = reshape %moved : tensor<1x4x1xi32>
  return %r
}
