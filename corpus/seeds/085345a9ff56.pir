passfuzz 1
passes cse,batch-mm
input [[1, 2], [3, 4], [5, 6]], [7, 8]
input &1 [[1, 2], [3, 4], [5, 6]], &1 [1, 2]

func @main(%m: buffer<3x2xi32>, %other: buffer<2xi32>) -> tensor<2xi32> {
  %zero = const 0 : i32
  %0 = const 2 : i64
  %1 = const 1 : i64
  %2 = view_slice %m, %0, %1 steps=[2, 2] : buffer<1x1xi32>
  %3 = const 7 : i32
  %4 = alloc %3 : buffer<1x1xi32>
  %5 = xor %2, %4 : buffer<1x1xi32>
  %6 = const [1, 1947281797] : tensor<2xi32>
  %7 = const 7 : tensor<2xi32>
  %8 = and %6, %7 : tensor<2xi32>
  %9 = uconvert %8 : tensor<2xbf16>
  %10 = convert %9 : tensor<2xbf16>
  fill %other, %zero
  %one = const 1 : i64
  %rows = const 3 : i64
  %two = const 2 : i64
  %last = view_index %m, %two axis=0 : buffer<2xi32>
  %total = to_tensor %last : tensor<2xi32>
  fill %other, %zero
  return %total
}
