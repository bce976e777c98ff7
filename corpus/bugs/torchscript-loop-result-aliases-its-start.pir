passfuzz 1
target torchscript
passes frontend,executor
input [1, 2], 0

// With no trip %r is %a, so the write reaches the caller. The alias database denies that.
func @main(%a: buffer<2xi32>, %n: i64) {
  %zero = const 0 : i64
  %one = const 1 : i64
  %r = for %zero, %n, %one, %a : buffer<2xi32> do(%i: i64, %x: buffer<2xi32>) {
    %y = neg %x : buffer<2xi32>
    yield %y
  }
  %ten = const 10 : i32
  inplace %r, %ten combine=add
  return
}
