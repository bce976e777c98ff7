passfuzz 1
target torch-compile
passes dynamo
input 0, 63, 0, [1.0]
input 1, 63, 0, [1.0]

// Once %n is symbolic, the guard on the index mentions IntInfinity, which its scope lacks.
func @main(%n: i64, %shift: i64, %mask: i64, %t: tensor<1xf32>) -> f32 {
  %high = shr %n, %shift : i64
  %i = and %high, %mask : i64
  %r = extract %t, %i : f32
  return %r
}
