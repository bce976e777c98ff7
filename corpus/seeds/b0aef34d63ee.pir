passfuzz 1
passes inline{size=336},unroll,inline,simplify,const-pool,outline,unroll{trips=3}
input 0
input 1
input 2
input 3
input 4
input 5
input 6
input 7
input -9223372036854775808
input 9
input 10
input 11
input 12
input 13
input 15
input 125

func @main(%n: i64) -> i64 {
  %one = const 1 : i64
  %more = gt %n, %one : bool
  %0 = select %more, %n, %one : i64
  %1 = mul %0, %n : i64
  %2 = div %one, %1 : i64
  %3 = all_reduce %2 combine=umax channel=1 : i64
  %4 = const 1 : i64
  %5 = uge %4, %3 : bool
  %6 = ne %3, %2 : bool
  %7 = select %6, %5, %more : bool
  %8 = const 0.0 : f32
  %9 = abs %8 : f32
  %10 = rsqrt %9 : f32
  %11 = alloc %10 : buffer<3x4xf32>
  %12 = const 64 : i64
  %13 = urem %n, %12 : i64
  %14 = view_index %11, %13 axis=0 : buffer<4xf32>
  %r, %15 = if %more : i64, f32 {
    %n1 = sub %n, %one : i64
    %n2 = sub %n1, %one : i64
    %a = call @main(%n1) : i64
    %16 = ref_new %a : ref<i64>
    %17 = ref_read %16 : i64
    %18 = not %more : bool
    %19 = const false : bool
    %20 = or %18, %19 : bool
    %21 = not %more : bool
    print %21
    %22 = uconvert %n : i32
    %23 = uconvert %22 : i64
    %24 = reduce %11 combine=max axis=1 : buffer<3xf32>
    %25 = reduce %24 combine=max axis=0 : f32
    %sum = shr %23, %17 : i64
    yield %sum, %10
  } else {
    yield %13, %8
  }
  print %15
  return %r
}
