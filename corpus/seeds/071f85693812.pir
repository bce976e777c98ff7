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
  %0 = mul %n, %one : i64
  %1 = const 33 : i64
  %2 = tuple %0, %0, %1 : tuple<i64, i64, i64>
  %3 = sub %0, %1 : i64
  %4 = add %0, %3 : i64
  %5 = convert %3 : bf16
  %r = if %more : i64 {
    %6 = const 15 : i64
    %7 = const 3 : i64
    %8 = closure %9() : fn() -> () {
      %10, %11, %12 = for %6, %one, %7, %one, %n, %5 : i64, i64, bf16 do(%13: i64, %14: i64, %15: i64, %16: bf16) {
        %17 = const 0 : i64
        %18 = const 3 : i64
        %19 = const 1 : i64
        %20 = for %17, %18, %19, %7 : i64 do(%21: i64, %22: i64) {
          %23 = const 1 : i64
          yield %23
        }
        %24 = sub %13, %13 : i64
        %25 = sub %24, %one : i64
        %26 = call @main(%24) : i64
        yield %25, %26, %5
      }
      print %12
      %27 = call @main(%10) : i64
      yield
    }
    apply %8
    apply %8
    yield %7
  } else {
    yield %one
  }
  %28 = mul %n, %one : i64
  return %28
}
