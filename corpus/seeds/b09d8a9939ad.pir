passfuzz 1
passes fuse{size=21},dce,batch-mm
input [[1, 2], [3, 4], [5, 6]], [7, 8]
input &1 [[1, 2], [3, 4], [5, 6]], &1 [1, 2]

func @main(%m: buffer<3x2xi32>, %other: buffer<2xi32>) -> tensor<2xi32> {
  %zero = const 0 : i32
  fill %other, %zero
  %one = const 1 : i64
  %rows = const 3 : i64
  for %one, %rows, %one do(%i: i64) {
    %before = sub %i, %one : i64
    %0 = closure %1(%2: buffer<3x2xi32>) : fn(buffer<3x2xi32>) -> (buffer<2xi32>) {
      %3 = const 1 : i64
      %4 = reduce %2 combine=add axis=0 : buffer<2xi32>
      %5 = alloc %zero : buffer<2xi32>
      %6 = tuple %other, %4, %5 : tuple<buffer<2xi32>, buffer<2xi32>, buffer<2xi32>>
      %7 = project %6 index=0 : buffer<2xi32>
      inplace %other, %7 combine=add
      yield %other
    }
    %8 = apply %0, %m : buffer<2xi32>
    %above = view_index %m, %before axis=0 : buffer<2xi32>
    %row = view_index %m, %i axis=0 : buffer<2xi32>
    inplace %row, %above combine=add
    inplace %row, %above combine=add
    yield
  }
  %9 = const [[-1, -1], [-1, 4]] : tensor<2x2xi64>
  %10 = to_buffer %9 : buffer<2x2xi64>
  %11 = const 7 : i64
  %12 = and %one, %11 : i64
  %13 = const 7 : i64
  %14 = le %12, %13 : bool
  assert %14 code=6
  %two = const 2 : i64
  %last = view_index %m, %two axis=0 : buffer<2xi32>
  %total = to_tensor %last : tensor<2xi32>
  return %total
}
