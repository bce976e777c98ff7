passfuzz 1
target torchscript
passes dce_graph
input [1, 2]

// The write to %x is removed, though concat_list reads %x through the list.
func @main(%a: buffer<2xi32>) -> buffer<2xi32> {
  %ten = const 10 : i32
  %x = add %a, %ten : buffer<2xi32>
  %l = list %x : list<buffer<2xi32>>
  inplace %x, %ten combine=add
  %r = concat_list %l axis=0 : buffer<2xi32>
  return %r
}
