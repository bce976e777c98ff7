passfuzz 1
target torchscript
passes frontend,executor
input [1], [0], 0, 2

// The second result comes back as None.
func @main(%x: buffer<1xi32>, %y: buffer<1xi32>, %lo: i64, %hi: i64) -> buffer<1xi32>, buffer<1xi32>, bool {
  %one = const 1 : i64
  %r = for %lo, %hi, %one, %y : buffer<1xi32> do(%i: i64, %unused: buffer<1xi32>) {
    yield %x
  }
  %true = const true : bool
  return %x, %r, %true
}
