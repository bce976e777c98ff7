passfuzz 1
target torchscript
passes
input 1, 2, 3

// With no pass at all, the add finds None for an operand and fails an internal assert.
func @main(%n: i64, %m: i64, %s: i64) -> i64 {
  %zero = const 0 : i64
  %one = const 1 : i64
  %r = for %zero, %n, %one, %s : i64 do(%i: i64, %t: i64) {
    %u = for %zero, %m, %one, %s : i64 do(%j: i64, %unused: i64) {
      yield %t
    }
    %sum = add %t, %u : i64
    yield %sum
  }
  return %r
}
