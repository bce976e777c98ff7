passfuzz 1
passes inline{size=336},const-pool,const-prop,outline,cse,shuffle,unroll{trips=3}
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
  %more = gt %n, %n : bool
  %r = if %more : i64 {
    %0 = if %more : i64 {
      %1 = call @main(%n) : i64
      %2 = call @main(%n) : i64
      %3 = add %1, %2 : i64
      yield %3
    } else {
      %4 = call @main(%n) : i64
      %5 = call @main(%n) : i64
      %6 = add %4, %5 : i64
      yield %6
    }
    yield %0
  } else {
    yield %n
  }
  return %r
}
