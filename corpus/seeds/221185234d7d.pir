passfuzz 1
passes const-prop,fuse
input 0
input 1
input 2
input 3
input 4
input 5
input 6
input 7
input 8
input 9
input 10
input 11
input 12
input 13
input 14
input 15

func @main(%n: i64) -> i64 {
  %one = const 1 : i64
  %more = gt %n, %one : bool
  %r = if %more : i64 {
    %n1 = sub %n, %one : i64
    %n2 = sub %n1, %one : i64
    %0 = closure %1() : fn() -> (i64) {
      %2 = call @main(%n1) : i64
      yield %2
    }
    %3 = apply %0 : i64
    %4 = if %more : i64 {
      %5 = call @main(%n2) : i64
      yield %5
    } else {
      %6 = call @main(%n2) : i64
      yield %6
    }
    %sum = add %3, %4 : i64
    yield %sum
  } else {
    yield %one
  }
  return %r
}
