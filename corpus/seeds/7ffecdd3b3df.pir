passfuzz 1
passes inline,simplify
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
input 15
input 12
input 13
input 14
input 0

func @main(%n: i64) -> i64 {
  %more = gt %n, %n : bool
  %0 = const 0 : tensor<2x4x1xi64>
  %1 = add %0, %n : tensor<2x4x1xi64>
  %2 = const 5 : i64
  %3 = eq %n, %2 : bool
  %4 = if %3 : tensor<2xi64> {
    %5 = copy %1 layout=1 : tensor<2x4x1xi64>
    %6 = const [-1, 2] : tensor<2xi64>
    %7 = reshape %5 : tensor<8xi64>
    %8 = reduce %7 combine=add axis=0 : i64
    %9 = sub %6, %8 : tensor<2xi64>
    yield %9
  } else {
    %10 = reduce %1 combine=umin axis=1 : tensor<2x1xi64>
    %11 = reduce %10 combine=max axis=1 : tensor<2xi64>
    yield %11
  }
  %12 = const [[2, 0, -6, 2], [1, 3, 49, 7], [0, 4, 3, -5], [72, -122, 8, -3]] : tensor<4x4xi64>
  %13 = matmul %12, %12 : tensor<4x4xi64>
  %14 = to_buffer %1 : buffer<2x4x1xi64>
  %15 = to_tensor %14 : tensor<2x4x1xi64>
  %16 = const [[1], [1], [1], [4]] : tensor<4x1xi64>
  %17 = add %16, %n : tensor<4x1xi64>
  %18 = add %15, %17 : tensor<2x4x1xi64>
  inplace %14, %18 combine=max
  print %more
  return %n
}
