passfuzz 1
target torch-compile
passes dynamo
input 2, [1, 2]
input 5, [1, 2]

// The second call recompiles with a symbolic %n, and Dynamo has no `SymBool ^ bool`.
func @main(%n: i64, %t: tensor<2xi64>) -> bool, tensor<2xi64> {
  %seven = const 7 : i64
  %true = const true : bool
  %is = eq %n, %seven : bool
  %r = xor %is, %true : bool
  %u = neg %t : tensor<2xi64>
  return %r, %u
}
