passfuzz 1
target torch-compile
passes inductor
input [1, 2], 0, 1

// The element that is read is also written, and the fused loop reads it again after the write.
func @main(%a: buffer<2xi8>, %i: i64, %k: i8) {
  %v = view_transpose %a perm=[0] : buffer<2xi8>
  %first = load %v, %i : i8
  %sum = add %k, %first : i8
  inplace %v, %sum combine=or
  return
}
