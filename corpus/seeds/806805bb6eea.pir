passfuzz 1
passes inline{size=336},const-pool,inline,outline,const-prop,shuffle,unroll{trips=3},const-pool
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
    %0 = const 0 : i64
    %1 = const 3 : i64
    %2 = const 0 : i64
    %3 = const 2 : i64
    %4 = const 1 : i64
    %5, %6 = for %2, %3, %4, %one, %n : i64, i64 do(%7: i64, %8: i64, %9: i64) {
      %10 = const 1 : i64
      %11, %12, %13 = for %0, %1, %10, %n, %n, %one : i64, i64, i64 do(%14: i64, %15: i64, %16: i64, %17: i64) {
        %18 = add %14, %17 : i64
        %19 = umax %17, %18 : i64
        %20 = const 8316615074449153908 : i64
        yield %16, %17, %15
      }
      %21 = sub %11, %12 : i64
      %22 = sub %21, %one : i64
      %23 = call @main(%21) : i64
      yield %22, %23
    }
    %b = call @main(%5) : i64
    %sum = add %6, %b : i64
    yield %sum
  } else {
    yield %one
  }
  return %r
}
