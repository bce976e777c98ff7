passfuzz 1
target torchscript
passes frontend
input [2]
input [2]

// The executor folds the buffer of @fresh into a constant, so every call returns the same one.
func @main(%a: buffer<1xi64>) -> buffer<1xi64> {
  %x = call @fresh() : buffer<1xi64>
  inplace %x, %a combine=add
  return %x
}

func @fresh() -> buffer<1xi64> {
  %zero = const 0 : i64
  %x = alloc %zero : buffer<1xi64>
  return %x
}
