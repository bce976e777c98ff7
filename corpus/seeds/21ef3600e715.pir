passfuzz 1
passes inline{size=336},inline{size=875},cond-motion{layout-sensitive search='0,1,2,1;1,0,-1,1;2,3,0,0;3,0,3,0;4,0,0,1;5,0,-2,0;6,2,1,2;7,2,0,1'},outline,inline,const-pool,licm,const-pool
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
        %14 = const 1 : i64
        %15 = for %12, %13, %14, %4 : i64 do(%16: i64, %17: i64) {
          %18 = const 1 : i64
          yield %18
        }
        %19, %20, %21 = for %0, %1, %15, %n, %n, %one : i64, i64, i64 do(%22: i64, %23: i64, %24: i64, %25: i64) {
          %26 = add %22, %25 : i64
          %27 = umax %25, %26 : i64
          %28 = const 8316615074449186676 : i64
          %29 = eq %25, %28 : bool
          yield %24, %25, %23
        }
        %30 = sub %19, %20 : i64
        %31 = rand : i64
        print %31
        %32 = add %15, %21 : i64
        %33 = add %32, %21 : i64
        %34 = or %33, %31 : i64
        %35 = const 4 : i64
        %36 = sub %34, %35 : i64
        %37 = sub %30, %36 : i64
        %38 = call @main(%30) : i64
        yield %37, %38
      }
      %39 = call @main(%7) : i64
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
