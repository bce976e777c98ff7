passfuzz 1
passes inline{size=336},const-pool,const-prop,outline,tuple-simplify,shuffle,unroll{trips=3},cse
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
  %r = if %more : i64 {
    %n1 = sub %n, %one : i64
    %n2 = shr %n1, %one : i64
    %a = call @main(%n1) : i64
    %0 = const 1 : i32
    %1, %2, %3, %4, %5, %6 = call @main.2(%one, %0, %one) : i64, i32, i32, tensor<3xi32>, i32, tensor<3xi32>
    print %6
    %b = call @main(%n2) : i64
    %sum = umax %1, %b : i64
    yield %sum
  } else {
    yield %one
  }
  return %r
}

func @main.2(%0: i64, %1: i32, %2: i64) -> i64, i32, i32, tensor<3xi32>, i32, tensor<3xi32> {
  %3 = sub %0, %2 : i64
  %4 = xor %2, %3 : i64
  %5 = udiv %4, %3 : i64
  %6 = xor %3, %5 : i64
  %7 = const 6 : i32
  %8 = udiv %7, %1 : i32
  %9 = const 6 : i32
  %10 = udiv %9, %1 : i32
  %11 = div %10, %8 : i32
  %12 = alloc %3 : buffer<4x1xi64>
  %13 = reshape %12 : buffer<4x1xi64>
  %14 = list %1, %11 : list<i32>
  %15 = const 1 : i64
  %16 = and %6, %15 : i64
  list_set %14, %16, %11
  %17 = div %6, %5 : i64
  %18 = const 2 : i32
  %19 = udiv %18, %1 : i32
  %20 = convert %19 : i32
  %21 = rem %20, %19 : i32
  %22 = const -1 : i32
  %23 = ushr %21, %22 : i32
  %24 = const 0 : i32
  %25 = sub %24, %23 : i32
  %26 = const 211915459 : tensor<3xi32>
  %27 = to_buffer %26 : buffer<3xi32>
  %28 = load %27, %17 : i32
  %29 = const [2147483647, -220739091, 8] : tensor<3xi32>
  %30 = const [-3, 3, 3] : tensor<3xi32>
  %31 = sub %26, %26 : tensor<3xi32>
  %32 = const -1 : i64
  %33 = load %27, %32 : i32
  %34 = rem %28, %33 : i32
  %35 = const 96 : i64
  %36 = sub %26, %26 : tensor<3xi32>
  print %36
  %37 = const 96 : i64
  %38 = uconvert %5 : f64
  %39 = view_reshape %27 : buffer<3xi32>
  %40 = shr %39, %27 : buffer<3xi32>
  %41 = mul %40, %28 : buffer<3xi32>
  %42 = abs %38 : f64
  %43 = rsqrt %42 : f64
  %44 = const false : bool
  %45 = select %44, %1, %1 : i32
  %46 = ge %35, %37 : bool
  %47, %48 = call @f2(%45) : tensor<2x4xi64>, i32
  assert %46 code=6
  return %2, %18, %34, %31, %25, %31
}

func @f2(%0: i32) -> tensor<2x4xi64>, i32 {
  %1 = abs %0 : i32
  %2 = uconvert %1 : f32
  %3 = closure %4() : fn() -> (i32) {
    yield %0
  }
  %5 = apply %3 : i32
  %6 = call @f3(%5, %2) : f32
  %7 = const 7 : tensor<3xi64>
  %8 = const [[0, 2], [-79, 5]] : tensor<2x2xi64>
  %9 = const 6 : tensor<2x4xi64>
  %10 = matmul %8, %9 : tensor<2x4xi64>
  %11 = const [[1, 1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 6]] : tensor<4x4xi64>
  %12 = matmul %9, %11 : tensor<2x4xi64>
  %13 = add %10, %12 : tensor<2x4xi64>
  return %13, %1
}

func @f3(%0: i32, %1: f32) -> f32 {
  %2 = const -1.25 : f32
  %3 = mul %1, %2 : f32
  return %3
}
