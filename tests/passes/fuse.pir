// A producer with another user becomes a second result, and that user moves after the region.
// fires: fuse-producer, fuse-shared-producer, fuse-carrying
passes fuse
func @main(%t: tensor<4xf32>, %u: tensor<4xf32>) {
  %a = add %t, %u
  %total = reduce %a combine=add axis=0
  %b = mul %a, %t
  %c = neg %b
  %d = abs %c
  return %d, %b, %total
}
// -----
// A region may end in a concat, and then joins no later op.
// fires: fuse-into-concat
// refuses: merge-regions
passes fuse,fuse
func @main(%t: tensor<2xi32>, %u: tensor<4xi32>) {
  %a = neg %t
  %b = abs %t
  %joined = concat %a, %b axis=0
  %sum = add %joined, %u
  return %sum
}
// -----
// Regions merge.
// fires: merge-regions
passes fuse{size=2},fuse
func @main(%t: tensor<2xi32>) {
  %a = neg %t
  %b = abs %a
  %c = not %b
  %d = mul %c, %a
  return %d
}
// -----
// A write that the consumer must see, and the producer must not, keeps them apart. A draw stays out.
// unchanged
passes fuse
input &1 [1, 2], &1 [1, 2], 5, [[1, 1], [1, 1]]
func @main(%a: buffer<2xi32>, %b: buffer<2xi32>, %x: i32, %m: tensor<2x2xi32>) {
  %before = neg %a
  fill %b, %x
  %after = add %before, %a
  %drawn = rand : tensor<2xi32>
  %rows = mul %drawn, %m
  return %after, %rows
}
