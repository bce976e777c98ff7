passfuzz 1
target torchscript
passes peephole
input [1, 2], [3, 4], 10

// The two cats become one, which stands after the write to its operand.
func @main(%a: buffer<2xi64>, %b: buffer<2xi64>, %k: i64) -> buffer<4xi64> {
  %inner = concat %a, %b axis=0 : buffer<4xi64>
  inplace %a, %k combine=add
  %outer = concat %inner axis=0 : buffer<4xi64>
  return %outer
}
