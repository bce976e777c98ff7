passfuzz 1
passes inline{size=336},const-pool,inline,outline,dce{inline-once},cse,simplify
input 0
input 1
input 2
input 3
input 4
input 5
input 16390
input 7
input 8
input 9
input 10
input 11
input 15
input 13
input 14
input 1048576

func @main(%n: i64) -> i64 {
  %more = gt %n, %n : bool
  %0 = const 1.0 : f32
  %1 = abs %0 : f32
  %2 = closure %3() : fn() -> (i64) {
    %4 = rsqrt %1 : f32
    %5 = if %more : i64 {
      %6 = sub %n, %n : i64
      %7 = call @main(%n) : i64
      yield %n
    } else {
      yield %n
    }
    yield %5
  }
  %8 = apply %2 : i64
  return %8
}
