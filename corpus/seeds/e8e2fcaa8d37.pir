passfuzz 1
passes inline{size=336},inline{size=875},const-pool,simplify,unroll,cse,licm,const-pool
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
  %more = gt %n, %n : bool
  %r = if %more : i64 {
    %0 = const 15 : i64
    %1 = const 2 : i64
    %2 = const -1269080638106825109 : i64
    %3 = closure %4() : fn() -> () {
      %5, %6 = for %n, %1, %2, %n, %n : i64, i64 do(%7: i64, %8: i64, %9: i64) {
        %10 = const 2049 : i64
        %11 = xor %7, %7 : i64
        %12 = sub %11, %n : i64
        %13 = call @main(%11) : i64
        yield %12, %13
      }
      %14 = call @main(%5) : i64
      yield
    }
    apply %3
    apply %3
    yield %2
  } else {
    %15 = udiv %n, %n : i64
    yield %15
  }
  %16 = const 67108864 : i64
  return %16
}
