passfuzz 1
passes inline{size=336},const-pool,inline,outline,const-prop,shuffle,unroll{trips=3}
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
input 14
input 15

func @main(%n: i64) -> i64 {
  %one = const 1 : i64
  %more = gt %n, %one : bool
  %0 = const nan : f32
  %1 = abs %0 : f32
  %2 = rsqrt %1 : f32
  %3 = alloc %2 : buffer<3x4xf32>
  %4 = const 3 : i64
  %5 = urem %n, %4 : i64
  %6 = view_index %3, %5 axis=0 : buffer<4xf32>
  %r = if %more : i64 {
    %n1 = sub %n, %one : i64
    %7 = pow %0, %1 : f32
    %8 = const 3 : i64
    %9 = and %n, %8 : i64
    %10 = const 2 : i64
    %11 = const 1 : i64
    %12 = for %9, %10, %11, %7 : f32 do(%13: i64, %14: f32) {
      %15 = add %13, %11 : i64
      %16 = const true : bool
      %17, %18 = if %16 : i64, f32 {
        %19 = sub %15, %13 : i64
        yield %19, %14
      } else {
        yield %15, %14
      }
      %20 = convert %17 : f32
      %21 = sub %18, %20 : f32
      yield %21
    }
    %n2 = sub %n1, %one : i64
    %a = call @main(%n1) : i64
    %sum = add %a, %one : i64
    yield %n
  } else {
    yield %one
  }
  return %r
}
