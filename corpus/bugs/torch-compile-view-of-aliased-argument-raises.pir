passfuzz 1
target torch-compile
passes aot_eager
input &1 [[1, 2], [3, 4]], &1 {offset=2} [3, 4]

// The arguments share storage and one is written, so AOTAutograd passes their common base. It then
// rebuilds the returned view from that base, in the wrong shape.
func @main(%a: buffer<2x2xi32>, %b: buffer<2xi32>) -> buffer<2x2xi32>, buffer<2x2xi32> {
  %t = view_transpose %a perm=[1, 0] : buffer<2x2xi32>
  %k = const 3 : i32
  inplace %t, %k combine=mul
  %r = add %a, %b : buffer<2x2xi32>
  return %r, %t
}
