passfuzz 1
passes cse,batch-mm
input [[1, 2], [3, 4], [5, 6]], [7, 8]
input &1 [[1, 2], [3, 4], [5, 6]], &1 [1, 2]

func @main(%m: buffer<3x2xi32>, %other: buffer<2xi32>) -> tensor<2xi32> {
  %zero = const 134217727 : i32
  fill %other, %zero
  %one = const 1 : i64
  %0 = const -1 : i32
  %1 = shr %zero, %0 : i32
  %2 = const 2 : i32
  %3 = ne %1, %2 : bool
  %4, %5, %6 = if %3 : i32, i32, i32 {
    %7 = const 2 : i32
    %8, %9 = if %3 : i32, i32 {
      %10 = mul %1, %7 : i32
      %11 = mul %10, %10 : i32
      yield %11, %11
    } else {
      %12 = shr %1, %7 : i32
      %13 = neg %12 : i32
      %14 = mul %13, %12 : i32
      yield %14, %14
    }
    yield %9, %8, %9
  } else {
    yield %1, %1, %1
  }
  %rows = const 3 : i64
  %two = const 2 : i64
  %last = view_index %m, %two axis=0 : buffer<2xi32>
  %total = to_tensor %last : tensor<2xi32>
  fill %other, %zero
  fill %other, %zero
  return %total
}
