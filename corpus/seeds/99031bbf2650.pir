passfuzz 1
passes cse,const-prop,shuffle{seed=946933}
input [[1, 2], [3, 4], [5, 6]], [7, 8]
input &1 [[1, 2], [3, 4], [5, 6]], &1 [1, 2]

func @main(%m: buffer<3x2xi32>, %other: buffer<2xi32>) -> tensor<2xi32> {
  %zero = const 0 : i32
  fill %other, %zero
  %one = const 1 : i64
  %rows = const 3 : i64
  for %one, %rows, %one do(%i: i64) {
    %before = sub %i, %one : i64
    %above = view_index %m, %before axis=0 : buffer<2xi32>
    %row = view_index %m, %i axis=0 : buffer<2xi32>
    inplace %row, %above combine=add
    yield
  }
  %0 = uconvert %other : buffer<2xf32>
  call @f1(%0)
  %1 = const 0 : i64
  %2 = xor %1, %rows : i64
  %3 = const 118 : tensor<2xi64>
  %4 = closure %5(%6: tensor<2xi64>, %7: buffer<2xf32>) : fn(tensor<2xi64>, buffer<2xf32>) -> (buffer<2xf32>) {
    %8, %9 = call @f2(%other, %6, %0) : buffer<2xf32>, buffer<2xf32>
    yield %9
  }
  %10 = apply %4, %3, %0 : buffer<2xf32>
  %two = const 2 : i64
  %last = view_index %m, %two axis=0 : buffer<2xi32>
  %total = to_tensor %last : tensor<2xi32>
  return %total
}

func @f1(%0: buffer<2xf32>) {
  return
}

func @f2(%0: buffer<2xi32>, %1: tensor<2xi64>, %2: buffer<2xf32>) -> buffer<2xf32>, buffer<2xf32> {
  return %2, %2
}
