// A tree of sums, with products of different depths. Integers need no exception.
// fires: batch-int-sum
passes batch-mm
func @main(%a: tensor<2x3xi8>, %b: tensor<3x2xi8>, %c: tensor<2x2xi8>) {
  %p = matmul %a, %b
  %q = matmul %c, %c
  %r = matmul %a, %b
  %partial = add %q, %r
  %sum = add %p, %partial
  return %sum
}
// -----
// Floats are reassociated. A write to other storage does not stand in the way.
// fires: batch-float-sum
passes batch-mm
input [[1.0, 2.0], [3.0, 4.0]], [1], 2
func @main(%a: buffer<2x2xf32>, %other: buffer<1xi8>, %x: i8) {
  %p = matmul %a, %a
  fill %other, %x
  %q = matmul %a, %a
  %sum = add %p, %q
  return %sum
}
// -----
// A write to an operand, or to a product through a view, between the members of a tree.
// unchanged
passes batch-mm
input [[1, 2], [3, 4]], 5
func @main(%a: buffer<2x2xi32>, %x: i32) {
  %p = matmul %a, %a
  fill %a, %x
  %q = matmul %a, %a
  %sum = add %p, %q
  %r = matmul %a, %a
  %view = view_transpose %r perm=[1, 0]
  inplace %view, %x combine=add
  %s = matmul %a, %a
  %other = add %r, %s
  return %sum, %other
}
// -----
// An add that broadcasts is no sum of products of one shape.
// unchanged
passes batch-mm
func @main(%a: tensor<2x2xi8>, %row: tensor<1x2xi8>) {
  %p = matmul %a, %a
  %q = matmul %row, %a
  %sum = add %p, %q
  return %sum
}
// -----
// Eight that share the left side. The one whose operand comes late takes its producer along.
// fires: gather-matmul, batch-shared-left
passes batch-mm
func @main(%x: tensor<2x2xi8>, %b0: tensor<2x1xi8>, %b1: tensor<2x1xi8>, %v: i8) {
  %p0 = matmul %x, %b0
  %p1 = matmul %x, %b1
  %p2 = matmul %x, %b0
  %late = neg %b0
  %p3 = matmul %x, %late
  %p4 = matmul %x, %b0
  %p5 = matmul %x, %b1
  %p6 = matmul %x, %b0
  %p7 = matmul %x, %b1
  return %p0, %p1, %p2, %p3, %p4, %p5, %p6, %p7
}
// -----
// Products of buffers stay separate buffers.
// fires: batch-shared-right
passes batch-mm{least=2}
func @main(%x: buffer<2x2xi8>, %b0: buffer<1x2xi8>, %b1: buffer<1x2xi8>, %v: i8) {
  %p0 = matmul %b0, %x
  %p1 = matmul %b1, %x
  return %p0, %p1
}
// -----
// Seven are too few.
// unchanged
passes batch-mm
func @main(%x: tensor<2x2xi8>, %b0: tensor<2x1xi8>, %b1: tensor<2x1xi8>, %v: i8) {
  %p0 = matmul %x, %b0
  %p1 = matmul %x, %b1
  %p2 = matmul %x, %b0
  %late = neg %b0
  %p3 = matmul %x, %late
  %p4 = matmul %x, %b0
  %p5 = matmul %x, %b1
  %p6 = matmul %x, %b0
  return %p0, %p1, %p2, %p3, %p4, %p5, %p6
}
// -----
// Each needs the one before.
// unchanged
passes batch-mm{least=2}
func @main(%x: tensor<1x1xi8>, %b0: tensor<1x1xi8>, %b1: tensor<1x1xi8>, %v: i8) {
  %p0 = matmul %x, %b0
  %p1 = matmul %x, %p0
  %p2 = matmul %x, %p1
  return %p0, %p1, %p2
}
// -----
// The shared side is written halfway.
// unchanged
passes batch-mm
func @main(%x: buffer<2x2xi8>, %b0: buffer<2x1xi8>, %b1: buffer<2x1xi8>, %v: i8) {
  %p0 = matmul %x, %b0
  %p1 = matmul %x, %b1
  %p2 = matmul %x, %b0
  %late = neg %b0
  %p3 = matmul %x, %late
  fill %x, %v
  %p4 = matmul %x, %b0
  %p5 = matmul %x, %b1
  %p6 = matmul %x, %b0
  %p7 = matmul %x, %b1
  return %p0, %p1, %p2, %p3, %p4, %p5, %p6, %p7
}
