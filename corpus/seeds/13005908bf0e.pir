passfuzz 1
passes inline{size=336},unroll{trips=3},inline,outline,const-pool,shuffle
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
input 15
input 125

func @main(%n: i64) -> i64 {
  %0 = const true : bool
  %1 = const 0.0 : f32
  %2 = const 0 : i64
  %3 = const 2 : i64
  %4 = const 1 : i64
  %5, %6, %7 = for %2, %3, %4, %n, %0, %1 : i64, bool, f32 do(%8: i64, %9: i64, %10: bool, %11: f32) {
    %12 = const 1 : i64
    %13 = gt %n, %12 : bool
    %14 = const 1.8446746e+19 : f32
    %15 = abs %14 : f32
    yield %12, %13, %15
  }
  %16 = rsqrt %7 : f32
  %17 = const 0 : i64
  %18 = alloc %16 : buffer<3x4xf32>
  %19 = le %7, %1 : bool
  %20 = select %19, %2, %2 : i64
  %21 = uconvert %20 : bf16
  %22 = const 5 : i64
  %23 = const 5 : i64
  %24 = uconvert %23 : bf16
  %25 = lt %21, %24 : bool
  %26 = not %25 : bool
  %27 = select %26, %20, %22 : i64
  %28 = const 3 : i64
  %29 = urem %n, %17 : i64
  %r = if %6 : i64 {
    %n1 = sub %n, %5 : i64
    %n2 = sub %n1, %5 : i64
    %a = call @main(%n1) : i64
    %sum = add %a, %5 : i64
    yield %sum
  } else {
    yield %5
  }
  %30 = view_index %18, %29 axis=0 : buffer<4xf32>
  return %r
}
