passfuzz 1
passes inline{size=336},inline{size=875},inline,simplify,inline,cse,licm,const-pool
input 0
input 1
input 2
input 15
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
input 1

func @main(%n: i64) -> i64 {
  %one = const 1 : i64
  %more = gt %n, %one : bool
  %r, %0 = if %more : i64, bool {
    %1 = const 15 : i64
    %2 = const 2 : i64
    %3 = const 1 : i64
    %4 = closure %5() : fn() -> () {
      %6 = call @main(%3) : i64
      yield
    }
    apply %4
    apply %4
    yield %3, %more
  } else {
    %7 = max %one, %n : i64
    yield %7, %more
  }
  print %0
  %8 = const 67108864 : i64
  return %8
}
