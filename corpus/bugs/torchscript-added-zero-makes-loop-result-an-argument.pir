passfuzz 1
target torchscript
passes peephole
input [4], false

// `a + 0` becomes `a`, though the loop returns it, so the result shares the argument's storage.
func @main(%a: buffer<1xi64>, %again: bool) -> buffer<1xi64> {
  %r = while : buffer<1xi64> test {
    %zero = const 0 : i64
    %copy = add %a, %zero : buffer<1xi64>
    yield %again, %copy
  } do(%p: buffer<1xi64>) {
    yield
  }
  return %r
}
