passfuzz 1
passes simplify,inline
input [[1, 2], [3, 4], [5, 6]], [263, 8]
input &1 [[1, 2], [3, 4], [5, 6]], &1 [1, 2]

func @main(%m: buffer<3x2xi32>, %other: buffer<2xi32>) -> tensor<2xi32> {
  %zero = const 0 : i32
  fill %other, %zero
  %0 = uconvert %zero : i8
  %1 = const 37 : i32
  %2 = uconvert %1 : i8
  %3 = const 7 : i8
  %4 = and %0, %3 : i8
  %5 = shl %2, %4 : i8
  %one = const 1 : i64
  %rows = const 3 : i64
  %6 = for %one, %rows, %one, %other : buffer<2xi32> do(%i: i64, %7: buffer<2xi32>) {
    %before = sub %i, %one : i64
    %above = view_index %m, %before axis=0 : buffer<2xi32>
    %row = view_index %m, %i axis=0 : buffer<2xi32>
    inplace %row, %above combine=add
    yield %7
  }
  print %6
  %two = const 2 : i64
  %last = view_index %m, %two axis=0 : buffer<2xi32>
  %total = to_tensor %last : tensor<2xi32>
  return %total
}
