passfuzz 1
passes inline{size=336},const-pool,inline,outline,const-pool,shuffle,unroll{trips=3}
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
  %one = const 1 : i64
  %more = gt %n, %one : bool
  %0 = const 0.0 : f32
  %1 = abs %0 : f32
  %2 = rsqrt %1 : f32
  %3 = alloc %2 : buffer<3x4xf32>
  %4 = const 64 : i64
  %5 = urem %n, %4 : i64
  %6 = view_index %3, %5 axis=0 : buffer<4xf32>
  %r = if %more : i64 {
    %n1 = sub %n, %one : i64
    copy_into %3, %3
    %n2 = sub %n1, %one : i64
    %a = call @main(%n1) : i64
    %7 = ref_new %a : ref<i64>
    %8 = ref_read %7 : i64
    %9 = not %more : bool
    %10 = const false : bool
    %11 = or %9, %10 : bool
    %12 = uconvert %n : i32
    %13 = uconvert %12 : i64
    %14 = reduce %3 combine=max axis=1 : buffer<3xf32>
    %15 = const 0 : i32
    %16 = ule %12, %15 : bool
    %17 = uge %13, %a : bool
    %18 = select %17, %16, %11 : bool
    %19 = const 0 : i32
    %20 = ule %12, %19 : bool
    %21 = uge %13, %a : bool
    %22 = select %21, %20, %11 : bool
    %23 = reduce %14 combine=max axis=0 : f32
    %sum = add %13, %8 : i64
    yield %sum
  } else {
    yield %5
  }
  return %r
}
