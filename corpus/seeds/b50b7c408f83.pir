passfuzz 1
passes simplify,const-prop
input 63, 0.7, [1.75, 0.0], nan, 1.4013e-45
input 0, -1.75, [12.0, 45.0], 0.0, -1.4013e-45
input 281474976710655, -2.1474836e+09, [104.0, 3.0, 0.0], -1.5, -1.0
input 0, 3.0, [4.0, 2.0, 4.0], 7.0, 3.0

func @main(%0: i64, %1: f32, %2: list<f32>, %3: f32, %4: f32) -> i32, bool, f32, f32, f32, f32, f32, f32, buffer<3x4xf32>, f32, f32, f32, f32, f32 {
  %5 = rand : f32
  %6 = const -0.0 : f32
  %7 = call @f1(%6, %5) : f32
  %8 = const 1.0 : f32
  %9 = eq %7, %8 : bool
  assert %9 code=5
  list_append %2, %4
  %10 = alloc %3 : buffer<3x4xf32>
  inplace %10, %10 combine=add
  %11 = const 0.0 : f32
  %12 = max %11, %1 : f32
  %13 = mul %12, %1 : f32
  %14 = const -0.0 : f32
  %15 = mul %3, %14 : f32
  %16 = div %14, %15 : f32
  %17 = add %15, %15 : f32
  %18 = sqrt %17 : f32
  %19 = abs %18 : f32
  %20 = sqrt %19 : f32
  %21 = const 114.0 : f32
  %22 = const nan : f32
  %23 = const -0.0 : f32
  %24 = const 0.0 : f32
  %25 = const 1.0 : f32
  %26, %27 = if %9 : f32, f32 {
    yield %22, %7
  } else {
    %28 = const -1.1754944e-38 : f32
    %29 = add %28, %25 : f32
    %30 = const -1.0 : f32
    yield %29, %30
  }
  %31 = add %26, %27 : f32
  %32 = add %31, %24 : f32
  %33 = neg %32 : f32
  %34 = const -1.0 : f32
  %35 = gt %33, %34 : bool
  %36 = neg %33 : f32
  %37 = neg %32 : f32
  %38 = ne %37, %33 : bool
  %39 = select %38, %36, %37 : f32
  inplace %10, %10 combine=max
  %40 = convert %21 : i32
  inplace %10, %10 combine=add
  %41 = const 1 : i64
  list_set %2, %41, %37
  return %40, %35, %23, %22, %21, %20, %16, %13, %10, %12, %13, %16, %20, %31
}

func @f1(%0: f32, %1: f32) -> f32 {
  return %1
}
