passfuzz 1
target torchscript
passes frontend,executor
input [1, 2], 2

// From the second trip on %x is the last %fresh. The alias database denies that, so %fresh becomes
// one constant, which the loop then writes.
func @main(%a: buffer<2xi32>, %n: i64) -> buffer<2xi32> {
  %zero = const 0 : i64
  %one = const 1 : i64
  %ten = const 10 : i32
  %r = for %zero, %n, %one, %a : buffer<2xi32> do(%i: i64, %x: buffer<2xi32>) {
    %fresh = alloc %ten : buffer<2xi32>
    inplace %x, %ten combine=add
    yield %fresh
  }
  %copy = neg %r : buffer<2xi32>
  return %copy
}
