passfuzz 1
passes inline{size=336},unroll{trips=3},inline,outline,const-pool,inline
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
    %14 = const 0 : i64
    %15 = const 3 : i64
    %16 = const 1 : i64
    %17 = for %14, %15, %16, %11 : f32 do(%18: i64, %19: f32) {
      %20 = const 1.8446746e+19 : f32
      %21 = abs %20 : f32
      yield %21
    }
    yield %12, %13, %17
  }
  %22 = rsqrt %7 : f32
  %23 = const 0 : i64
  %24 = alloc %22 : buffer<3x4xf32>
  %25 = eq %7, %1 : bool
  %26 = select %25, %2, %2 : i64
  %27 = uconvert %26 : bf16
  %28, %29 = if %6 : i64, bf16 {
    yield %n, %27
  } else {
    %30 = const 5 : i64
    %31 = const 5 : i64
    %32 = uconvert %31 : bf16
    yield %30, %32
  }
  %33 = gt %27, %29 : bool
  %34 = not %33 : bool
  %35 = select %34, %26, %28 : i64
  %36 = const 3 : i64
  %37 = urem %n, %23 : i64
  %r, %38 = if %6 : i64, bool {
    %n1 = sub %n, %5 : i64
    %n2 = sub %n1, %5 : i64
    %a = call @main(%n1) : i64
    %sum = add %a, %5 : i64
    %39 = sub %n1, %5 : i64
    print %39
    yield %sum, %33
  } else {
    yield %5, %33
  }
  print %38
  %40 = view_index %24, %37 axis=0 : buffer<4xf32>
  return %r
}
