passfuzz 1
passes inline{size=336},inline{size=875},const-pool,outline,inline,batch-mm{least=2},simplify,const-pool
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
  %r = if %more : i64 {
    %0 = const 15 : i64
    %1 = const 3 : i64
    %2 = const 0 : i64
    %3 = const 2 : i64
    %4 = const 1 : i64
    %5 = closure %6() : fn() -> () {
      %7, %8 = for %2, %3, %4, %one, %n : i64, i64 do(%9: i64, %10: i64, %11: i64) {
        %12 = const 0 : i64
        %13 = const 3 : i64
        %14 = const 0 : i64
        %15 = const 3 : i64
        %16 = const 1 : i64
        %17 = for %14, %15, %16, %11 : i64 do(%18: i64, %19: i64) {
          %20 = const 1 : i64
          yield %20
        }
        %21 = for %12, %13, %17, %4 : i64 do(%22: i64, %23: i64) {
          %24 = const 1 : i64
          yield %24
        }
        %25 = sub %9, %9 : i64
        %26 = sub %25, %one : i64
        %27 = call @main(%25) : i64
        yield %26, %27
      }
      %28 = call @main(%7) : i64
      yield
    }
    apply %5
    apply %5
    yield %4
  } else {
    yield %one
  }
  return %r
}
