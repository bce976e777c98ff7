passfuzz 1
passes simplify,const-prop
input 63, 0.7, [1.75, 0.0], nan, 1.4013e-45
input 0, -1.75, [12.0, 45.0], 0.0, -1.4013e-45
input 281474976710655, -2.1474836e+09, [104.0, 3.0, 0.0], -1.5, -1.0
input 0, 3.0, [4.0, 2.0, 4.0], 7.0, 3.0

type T11 = T11a | T11b(i64)

func @main(%0: i64, %1: f32, %2: list<f32>, %3: f32, %4: f32) -> i32, bool, f32, f32, f32, f32, f32, f32, buffer<3x4xf32>, f32, f32, f32, f32, f32 {
  %5 = rand : f32
  %6 = const -0.0 : f32
  %7 = call @f1(%6, %5) : f32
  %8 = const 1.0 : f32
  %9 = eq %7, %8 : bool
  assert %9 code=5
  list_append %2, %4
  %10 = alloc %3 : buffer<3x4xf32>
  %11 = if %9 : f32 {
    %12 = const 0.0 : f32
    yield %12
  } else {
    yield %3
  }
  inplace %10, %10 combine=add
  %13 = pow %6, %7 : f32
  %14 = max %11, %13 : f32
  %15 = mul %14, %1 : f32
  %16 = const -0.0 : f32
  %17 = mul %3, %16 : f32
  %18 = div %16, %17 : f32
  %19 = add %17, %17 : f32
  %20 = sqrt %19 : f32
  %21 = abs %20 : f32
  %22 = sqrt %21 : f32
  %23 = const 114.0 : f32
  %24 = const nan : f32
  %25 = const -0.0 : f32
  %26 = const 0.0 : f32
  %27 = const 1.0 : f32
  %28, %29 = if %9 : f32, f32 {
    yield %24, %7
  } else {
    %30 = const -1.1754944e-38 : f32
    %31 = add %30, %27 : f32
    %32 = const -1.0 : f32
    yield %31, %32
  }
  %33 = add %28, %29 : f32
  %34 = add %33, %26 : f32
  %35 = neg %34 : f32
  %36 = const -1.0 : f32
  %37 = gt %35, %36 : bool
  %38 = neg %35 : f32
  %39 = neg %34 : f32
  %40, %41 = if %37 : buffer<3x4xf32>, bool {
    yield %10, %37
  } else {
    %42 = construct T11a : T11
    %43 = ge %20, %21 : bool
    %44 = select %43, %37, %9 : bool
    %45, %46 = if %43 : bool, buffer<3x4xf32> {
      %47 = ge %20, %38 : bool
      %48 = view_reshape %10 : buffer<3x4xf32>
      yield %47, %48
    } else {
      yield %43, %10
    }
    yield %46, %45
  }
  %49 = const [[3.4028235e+38, inf], [-3.4028235e+38, 0.99999994], [-1.4013e-45, 1.1754944e-38], [-0.0, -16777218.0]] : tensor<4x2xf32>
  %50 = const -56.0 : tensor<4x2xf32>
  %51 = div %50, %49 : tensor<4x2xf32>
  %52 = uconvert %51 : tensor<4x2xbf16>
  %53 = ne %39, %35 : bool
  %54 = select %53, %38, %39 : f32
  %55 = closure %56() : fn() -> (f32) {
    yield %38
  }
  %57 = apply %55 : f32
  %58 = const -0.0 : f32
  %59 = sub %57, %58 : f32
  %60 = sub %10, %59 : buffer<3x4xf32>
  inplace %60, %10 combine=max
  %61 = convert %23 : i32
  inplace %10, %10 combine=add
  %62 = const 1 : i64
  list_set %2, %62, %39
  return %61, %37, %25, %24, %23, %22, %18, %15, %10, %14, %15, %18, %22, %33
}

func @f1(%0: f32, %1: f32) -> f32 {
  return %1
}
