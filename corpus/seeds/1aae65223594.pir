passfuzz 1
passes inline{size=336},inline{size=875},inline,simplify,inline,const-prop,licm,const-pool
input 0
input 1
input 2
input 1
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
input -4930154780551939524

func @main(%n: i64) -> i64 {
  %one = const 1 : i64
  %more = gt %n, %one : bool
  %r = if %more : i64 {
    %0 = const 15 : i64
    %1 = closure %2() : fn() -> () {
      %3, %4 = for %one, %n, %n, %one, %n : i64, i64 do(%5: i64, %6: i64, %7: i64) {
        %8 = const 2049 : i64
        %9 = for %n, %n, %8, %7 : i64 do(%10: i64, %11: i64) {
          %12 = const 1 : i64
          yield %12
        }
        %13 = for %7, %one, %7, %n : i64 do(%14: i64, %15: i64) {
          %16 = const 1 : i64
          yield %n
        }
        %17 = umin %5, %5 : i64
        %18 = sub %17, %one : i64
        %19 = call @main(%17) : i64
        yield %18, %19
      }
      %20 = alloc %0 : buffer<2x2x5x2xi64>
      %21 = alloc %more : buffer<10xbool>
      %22 = call @main(%3) : i64
      yield
    }
    apply %1
    apply %1
    yield %n
  } else {
    %23 = max %one, %n : i64
    yield %23
  }
  %24 = const 67108864 : i64
  return %24
}
