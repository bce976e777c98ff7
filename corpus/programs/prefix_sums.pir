// Buffers: each row of a matrix gets the sum of the rows above it, in place, through views. The
// second argument is zeroed first, which shows in the sums when it is a view of the first.
passfuzz 1
input [[1, 2], [3, 4], [5, 6]], [7, 8] expect [9, 12] | args [[1, 2], [4, 6], [9, 12]], [0, 0]
input &1 [[1, 2], [3, 4], [5, 6]], &1 [1, 2] expect [8, 10]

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
  }
  %two = const 2 : i64
  %last = view_index %m, %two axis=0 : buffer<2xi32>
  %total = to_tensor %last : tensor<2xi32>
  return %total
}
