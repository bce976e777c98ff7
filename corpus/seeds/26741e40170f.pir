passfuzz 1
passes tuple-simplify,tuple-simplify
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
  %0 = const true : bool
  %1 = const 0 : i64
  %2 = const 3 : i64
  %3 = const 1 : i64
  %4 = for %1, %2, %3, %0 : bool do(%5: i64, %6: bool) {
    %7 = gt %n, %one : bool
    yield %7
  }
  %r = if %4 : i64 {
    %n1 = sub %n, %one : i64
    %n2 = sub %n1, %one : i64
    %a = call @main(%n1) : i64
    %8 = const 0 : i64
    %9 = mul %n1, %8 : i64
    %10 = const -0.0 : tensor<3xf32>
    %11 = const [0.6, 0.0, 6.0] : tensor<3xf32>
    %12 = pow %10, %11 : tensor<3xf32>
    %13 = const 0.0 : tensor<5x3xf32>
    %14 = const 1.25 : tensor<3x3xf32>
    %15 = matmul %13, %14 : tensor<5x3xf32>
    %16, %17 = if %4 : tensor<5x3xf32>, i64 {
      %18 = matmul %13, %14 : tensor<5x3xf32>
      %19 = const 1 : i64
      yield %18, %19
    } else {
      %20 = matmul %13, %14 : tensor<5x3xf32>
      %21 = const 1 : i64
      yield %20, %21
    }
    %22 = div %a, %17 : i64
    %23 = convert %22 : f32
    %24 = tuple %n1, %23, %22 : tuple<i64, f32, i64>
    %25 = to_buffer %16 : buffer<5x3xf32>
    fill %25, %23
    %26 = const -1 : i64
    %27 = const 0 : i64
    %28 = view_slice %25, %26, %27 steps=[1, 1] : buffer<5x3xf32>
    %29 = ge %28, %25 : buffer<5x3xbool>
    %30 = select %29, %28, %25 : buffer<5x3xf32>
    yield %a
  } else {
    yield %one
  }
  return %r
}
