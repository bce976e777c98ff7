passfuzz 1
passes batch-mm,cond-motion{layout-sensitive},outline{size=20},tuple-simplify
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
input -9223372036854775808

func @main(%n: i64) -> i64 {
  %0 = const 111.0 : f64
  call @f1(%0, %0)
  %1 = const 1 : tensor<3xi64>
  %2 = const -1 : i64
  %3 = ult %n, %2 : bool
  %4 = if %3 : tensor<3xi64> {
    %5 = const 64 : i64
    %6 = add %5, %2 : i64
    %7 = add %1, %6 : tensor<3xi64>
    yield %7
  } else {
    %8 = const 4 : i64
    %9 = add %8, %1 : tensor<3xi64>
    yield %9
  }
  %10 = reduce %4 combine=mul axis=0 : i64
  %11 = reduce %1 combine=mul axis=0 : i64
  %12 = div %1, %11 : tensor<3xi64>
  %13 = const 0 : tensor<3x3xi64>
  %14 = const 0 : tensor<3x3xi64>
  %15 = shr %14, %13 : tensor<3x3xi64>
  %16 = const -2.0 : f64
  %17 = const 14.0 : f64
  %18 = const -inf : f64
  %19 = const [[2], [3], [7], [49], [2]] : tensor<5x1xi64>
  %20 = alloc %18 : buffer<5x1xf64>
  %21 = view_reshape %20 : buffer<5x1xf64>
  %22 = const [[6], [5], [3], [0], [44]] : tensor<5x1xi64>
  %23 = umin %19, %22 : tensor<5x1xi64>
  inplace %20, %18 combine=mul
  %24 = list %21, %21 : list<buffer<5x1xf64>>
  %25 = const 3 : i64
  %26 = and %n, %25 : i64
  %27 = list_get %24, %26 : buffer<5x1xf64>
  %28 = const 1.0 : f64
  %29 = max %18, %28 : f64
  %30 = const 1.0 : f64
  %31 = le %30, %29 : bool
  %32 = closure %33(%34: f64, %35: f64) : fn(f64, f64) -> (bool) {
    %36 = const [[2.0], [-2.0], [-0.5], [15.75], [3.0]] : tensor<5x1xf64>
    inplace %20, %36 combine=add
    yield %31
  }
  %37 = const 0.0 : f64
  %38 = div %16, %37 : f64
  %39 = rand : i64
  %40 = const 0.0 : f64
  %41 = add %40, %38 : f64
  inplace %21, %20 combine=add
  %one = const 1 : i64
  %more = gt %n, %one : bool
  %42 = const 0.0 : f32
  %43 = div %16, %37 : f64
  print %43
  %44 = rsqrt %42 : f32
  %45 = alloc %44 : buffer<3x4xf32>
  %46 = const 3 : i64
  %47 = urem %n, %46 : i64
  %48 = view_index %45, %47 axis=0 : buffer<4xf32>
  %r = if %more : i64 {
    %n1 = sub %n, %one : i64
    call @f1.3(%16, %16)
    %n2 = sub %n1, %one : i64
    %a = call @main(%n1) : i64
    %sum = add %n2, %one : i64
    yield %sum
  } else {
    yield %one
  }
  return %r
}

func @f1(%0: f64, %1: f64) {
  return
}

func @f1.3(%0: f64, %1: f64) {
  return
}
