passfuzz 1
target torchscript
passes loop_unrolling
input 5

// `for i in range(-1)` is unrolled until memory runs out.
func @main(%a: i64) -> i64 {
  %zero = const 0 : i64
  %one = const 1 : i64
  %end = const -1 : i64
  %r = for %zero, %end, %one, %a : i64 do(%i: i64, %x: i64) {
    %y = add %x, %i : i64
    yield %y
  }
  return %r
}
