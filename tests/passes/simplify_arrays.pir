// Chains of ops that only rearrange.
// fires: merge-reshapes, merge-transposes, merge-broadcasts, merge-copies, merge-concats, identity-op
passes simplify
func @main(%t: tensor<2x3x1xi8>, %x: i8) {
  %flat = reshape %t : tensor<6xi8>
  %a = reshape %flat : tensor<2x3x1xi8>
  %turned = transpose %t perm=[1, 2, 0]
  %b = transpose %turned perm=[0, 2, 1]
  %row = broadcast %x : tensor<3xi8>
  %c = broadcast %row : tensor<2x3xi8>
  %copied = copy %t layout=1
  %d = copy %copied layout=2
  %two = concat %t, %a axis=2
  %e = concat %two, %t axis=2
  %kept = concat %two, %two axis=0
  return %a, %b, %c, %d, %e, %kept
}
// -----
// Offsets are compared after they are clamped.
// fires: extract-inserted, extract-past-insert, extract-known, redundant-insert
passes simplify
func @main(%t: tensor<4xi32>, %x: i32, %y: i32, %i: i64) {
  %zero = const 0
  %three = const 3
  %nine = const 9
  %last = insert %t, %x, %nine
  %a = extract %last, %three
  %b = extract_slice %last, %zero : tensor<3xi32>
  %pair = from_elements %x, %y : tensor<2xi32>
  %c = extract %pair, %nine
  %block = extract_slice %t, %i : tensor<2xi32>
  %d = insert_slice %t, %block, %i
  %e = insert %last, %y, %three
  return %a, %b, %c, %d, %e
}
// -----
// One offset clamps otherwise for blocks of another size, and unknown offsets may meet.
// unchanged
passes simplify
input [1, 2, 3, 4], [8, 9], 7, 3, 3
func @main(%t: tensor<4xi32>, %block: tensor<2xi32>, %x: i32, %i: i64, %j: i64) {
  %with_block = insert_slice %t, %block, %i
  %a = extract %with_block, %i
  %b = insert %with_block, %x, %i
  %with_x = insert %t, %x, %i
  %c = extract %with_x, %j
  return %a, %b, %c
}
// -----
// Views of views.
// fires: merge-views, identity-view
passes simplify
func @main(%b: buffer<8xi8>, %m: buffer<2x3xi8>) {
  %one = const 1
  %nine = const 9
  %odd = view_slice %b, %one steps=[2] : buffer<4xi8>
  %tail = view_slice %odd, %nine steps=[2] : buffer<2xi8>
  %turned = view_transpose %m perm=[1, 0]
  %back = view_transpose %turned perm=[1, 0]
  return %tail, %back
}
// -----
// A view_reshape to the same shape copies a strided buffer, and unknown offsets clamp twice.
// unchanged
passes simplify
input {strides=[2]} [1, 2, 3, 4], 9
func @main(%b: buffer<4xi8>, %i: i64) {
  %same = view_reshape %b : buffer<4xi8>
  %part = view_slice %b, %i steps=[1] : buffer<3xi8>
  %less = view_slice %part, %i steps=[1] : buffer<2xi8>
  return %same, %less
}
// -----
// Reads of what was just written, past writes to storage of other types.
// fires: forward-buffer, forward-ref, forward-list
passes simplify
func @main(%b: buffer<4xi32>, %t: tensor<2xf32>, %x: i32, %i: i64) {
  %one = const 1
  %cell = ref_new %x
  store %b, %x, %i
  %list = list %b, %b
  %fresh = to_buffer %t
  %a = load %b, %i
  %c = ref_read %cell
  %d = list_get %list, %one
  %e = list_len %list
  %f = to_tensor %fresh
  return %a, %c, %d, %e, %f
}
// -----
// Not past a write through another name or in a call, and an index out of range still traps.
// unchanged
passes simplify
input &1 [1, 2], &1 [1, 2], 5, 6, 0
func @main(%a: buffer<2xi32>, %b: buffer<2xi32>, %x: i32, %y: i32, %i: i64) {
  %one = const 1
  store %a, %x, %i
  store %b, %y, %i
  %loaded = load %a, %i
  %cell = ref_new %x
  call @set(%cell, %y)
  %read = ref_read %cell
  print %loaded
  print %read
  %list = list %x
  %item = list_get %list, %one
  return %item
}

func @set(%cell: ref<i32>, %x: i32) {
  ref_write %cell, %x
  return
}
