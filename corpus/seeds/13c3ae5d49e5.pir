passfuzz 1
passes inline{size=336},unroll{trips=3},inline,outline,const-pool,shuffle,cse
input 0
input 1
input 2
input 3
input 4
input 5
input 6
input 7
input 125
input 9
input 10
input 11
input 12
input 13
input 15
input 1

func @main(%n: i64) -> i64 {
  %one = const 1 : i64
  %more = gt %n, %one : bool
  %0 = const 1.8446746e+19 : f32
  %1 = abs %0 : f32
  %2 = rsqrt %1 : f32
  %3 = alloc %2 : buffer<3x4xf32>
  %4 = const 3 : i64
  %5 = urem %n, %4 : i64
  %r = if %more : i64 {
    %n1 = sub %n, %one : i64
    %n2 = sub %n1, %one : i64
    %6 = const 1 : i8
    %7, %8, %9, %10, %11, %12, %13, %14, %15, %16 = call @main.4(%5, %one, %n2, %6) : i32, bool, i32, bool, bf16, bool, i32, i64, i32, i32
    print %10
    print %12
    %a = call @main(%n1) : i64
    %sum = add %a, %one : i64
    yield %sum
  } else {
    yield %one
  }
  %17 = view_index %3, %5 axis=0 : buffer<4xf32>
  return %r
}

func @main.4(%0: i64, %1: i64, %2: i64, %3: i8) -> i32, bool, i32, bool, bf16, bool, i32, i64, i32, i32 {
  %4 = list %1, %2 : list<i64>
  list_append %4, %0
  %5 = alloc %3 : buffer<2x2x1x2xi8>
  inplace %5, %5 combine=add
  fill %5, %3
  %6 = const 1 : i64
  %7 = and %0, %6 : i64
  %8 = const 0 : i64
  store %5, %3, %7, %7, %8, %7
  list_append %4, %8
  %9 = uconvert %7 : i8
  %10 = uconvert %9 : bf16
  %11 = abs %10 : bf16
  %12 = convert %6 : i8
  %13 = umin %9, %12 : i8
  %14 = abs %13 : i8
  %15 = mul %14, %12 : i8
  %16 = lt %15, %15 : bool
  %17 = const 2.0 : bf16
  %18 = abs %17 : bf16
  %19 = add %11, %18 : bf16
  %20 = alloc %13 : buffer<2x2x1x2xi8>
  inplace %5, %20 combine=add
  %21 = umin %9, %3 : i8
  %22 = or %21, %13 : i8
  %23 = closure %24() : fn() -> (i8) {
    %25 = add %22, %22 : i8
    %26 = max %25, %15 : i8
    yield %26
  }
  %27 = mul %19, %10 : bf16
  %28 = add %27, %18 : bf16
  %29 = alloc %21 : buffer<2x2x1x2xi8>
  %30 = convert %28 : i32
  %31 = const 1.0 : bf16
  %32 = convert %31 : i32
  %33 = convert %28 : i32
  %34 = const 0 : i32
  %35 = le %32, %33 : bool
  %36 = select %35, %30, %32 : i32
  %37 = list_len %4 : i64
  %38 = convert %21 : i32
  %39 = add %36, %38 : i32
  %40 = apply %23 : i8
  %41 = const 1 : i64
  %42 = and %37, %41 : i64
  %43 = load %29, %7, %42, %8, %41 : i8
  %44 = convert %43 : i32
  %45 = sub %39, %44 : i32
  %46 = uconvert %40 : i32
  %47 = add %45, %46 : i32
  return %47, %16, %45, %16, %27, %35, %36, %42, %44, %46
}
