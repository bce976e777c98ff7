passfuzz 1
target torch-compile
passes aot_eager
input 0, [[1, 2], [3, 4]], 0
input 1, {offset=0 strides=[4, 2]} [[1, 2], [3, 4]], 1

// The second call recompiles. Its view of the written argument misses the element that it names.
func @main(%k: i64, %a: buffer<2x2xi64>, %j: i64) -> i64 {
  fill %a, %k
  %r = load %a, %k, %j : i64
  return %r
}
