passfuzz 1
passes inline{size=336},inline{size=875},const-pool,outline,inline,cse,licm,const-pool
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
  %0 = closure %1() : fn() -> (i64) {
    %2 = if %more : i64 {
      %3 = const 15 : i64
      %4 = const 3 : i64
      %5 = const 0 : i64
      %6 = const 2 : i64
      %7 = const 1 : i64
      %8 = closure %9() : fn() -> () {
        %10, %11 = for %5, %6, %7, %one, %n : i64, i64 do(%12: i64, %13: i64, %14: i64) {
          %15 = const 0 : i64
          %16 = const 3 : i64
          %17 = const 1 : i64
          %18 = for %15, %16, %17, %7 : i64 do(%19: i64, %20: i64) {
            %21 = const 1 : i64
            yield %21
          }
          %22 = sub %12, %18 : i64
          %23 = sub %22, %one : i64
          %24 = call @main(%22) : i64
          yield %23, %24
        }
        %25 = call @main(%10) : i64
        yield
      }
      apply %8
      apply %8
      yield %7
    } else {
      yield %one
    }
    yield %2
  }
  %26 = apply %0 : i64
  return %26
}
