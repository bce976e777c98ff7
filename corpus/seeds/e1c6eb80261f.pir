passfuzz 1
passes inline{size=425},batch-mm{least=6},outline{size=24}
input [[1, 2], [3, 4], [5, 6]], [7, 8]
input &1 [[1, 2], [3, 4], [5, 6]], &1 [1, 2]

func @main(%m: buffer<3x2xi32>, %other: buffer<2xi32>) -> tensor<2xi32> {
  %zero = const 0 : i32
  fill %other, %zero
  %0 = const 2 : i64
  %1 = switch %0 : i64 default {
    %2 = const 1 : i64
    yield %2
  }
  %rows = const 3 : i64
  for %1, %rows, %1 do(%i: i64) {
    %before = sub %i, %1 : i64
    %above = view_index %m, %before axis=0 : buffer<2xi32>
    %row = view_index %m, %i axis=0 : buffer<2xi32>
    inplace %row, %above combine=add
    yield
  }
  %two = const 2 : i64
  %3, %4 = switch %0 : i64, buffer<3x2xi32> default {
    %5 = const 1 : i64
    yield %5, %m
  }
  print %3
  %last = view_index %4, %two axis=0 : buffer<2xi32>
  %total = to_tensor %last : tensor<2xi32>
  return %total
}
