passfuzz 1
target torchscript
passes constant_propagation
input 2, [1], [2]

// Each trip makes a new tensor. It becomes one constant, so the results of two trips are the same.
func @main(%n: i64, %a: buffer<1xi32>, %b: buffer<1xi32>) -> buffer<1xi32>, buffer<1xi32> {
  %zero = const 0 : i64
  %one = const 1 : i64
  %last, %before = for %zero, %n, %one, %a, %b : buffer<1xi32>, buffer<1xi32> do(%i: i64, %p: buffer<1xi32>, %q: buffer<1xi32>) {
    %seven = const 7 : i32
    %fresh = alloc %seven : buffer<1xi32>
    yield %fresh, %p
  }
  return %last, %before
}
