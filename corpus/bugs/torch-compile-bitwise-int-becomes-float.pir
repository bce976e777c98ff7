passfuzz 1
target torch-compile
passes aot_eager
input 2, [1.0, 2.0], 1.0
input 5, [1.0, 2.0], 3.0

// The second call recompiles with symbolic numbers. The `and` is then done on float tensors, and
// raises.
func @main(%n: i64, %t: tensor<2xf64>, %unused: f64) -> tensor<2xf64> {
  %one = const 1 : i64
  %bit = and %n, %one : i64
  %x = convert %bit : f64
  %r = add %t, %x : tensor<2xf64>
  return %r
}
