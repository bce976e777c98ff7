// Scalars, with a branch that no two lanes take alike for long.
func @main(%start: i64) -> i64 {
  %zero = const 0
  %one = const 1
  %three = const 3
  %end, %steps = while %start, %zero test(%n: i64, %count: i64) {
    %more = gt %n, %one
    yield %more, %n, %count
  } do(%n: i64, %count: i64) {
    %bit = and %n, %one
    %even = eq %bit, %zero
    %next = if %even {
      %half = shr %n, %one
      yield %half
    } else {
      %triple = mul %n, %three
      %up = add %triple, %one
      yield %up
    }
    %later = add %count, %one
    yield %next, %later
  }
  return %steps
}
