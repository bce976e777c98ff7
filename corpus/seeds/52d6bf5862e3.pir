passfuzz 1
passes inline{size=336},inline{size=875},const-pool,outline,fuse,cse,licm,inline
input 0
input 1
input 2
input 15
input 4
input 8196332546057427281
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
      %7, %8, %9 = for %2, %3, %4, %one, %n, %1 : i64, i64, i64 do(%10: i64, %11: i64, %12: i64, %13: i64) {
        %14 = const 0 : i64
        %15 = const 9223372036854775806 : i64
        %16 = const 1 : i64
        %17 = sub %10, %10 : i64
        %18 = sub %17, %one : i64
        %19 = call @main(%17) : i64
        yield %18, %19, %17
      }
      %20 = call @main(%9) : i64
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
