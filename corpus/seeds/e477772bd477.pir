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
  %more = gt %n, %one : bool
  %r, %0 = if %more : i64, i64 {
    %n1 = sub %n, %one : i64
    %n2 = sub %n1, %one : i64
    %a = call @main(%n1) : i64
    %1 = const 0 : i64
    %2 = mul %n1, %1 : i64
    %3 = const -0.0 : tensor<3xf32>
    %4 = const [0.6, 0.0, 6.0] : tensor<3xf32>
    %5 = pow %3, %4 : tensor<3xf32>
    %6 = const 0.0 : tensor<5x3xf32>
    %7 = const 1.25 : tensor<3x3xf32>
    %8 = matmul %6, %7 : tensor<5x3xf32>
    %9 = matmul %6, %7 : tensor<5x3xf32>
    %10 = const 1 : i64
    %11 = ushr %a, %10 : i64
    %12 = convert %11 : f32
    if %more {
      %13 = tuple %n1, %12, %11 : tuple<i64, f32, i64>
      yield
    } else {
      yield
    }
    yield %a, %1
  } else {
    yield %one, %n
  }
  print %0
  return %r
}
