passfuzz 1
passes batch-mm{least=4},const-prop,fuse,cse,inline{size=536}
input [[1, 2], [3, 4], [5, 6]], [7, 8]
input &1 [[1, 2], [3, 4], [5, 6]], &1 [1, 2]

func @main(%m: buffer<3x2xi32>, %other: buffer<2xi32>) -> tensor<2xi32> {
  %zero = const 0 : i32
  fill %other, %zero
  %one = const 1 : i64
  %rows = const 2 : i64
  %0 = func_ref @f1 : fn(i32, i32) -> (i32, i32)
  %1 = const 0 : i32
  %2, %3 = apply %0, %1, %zero : i32, i32
  %4 = mul %3, %2 : i32
  %5 = const 0 : i64
  %6 = switch %5 : i32 default {
    yield %4
  }
  call @f2(%m)
  %7 = udiv %6, %4 : i32
  %8, %9 = for %one, %rows, %one, %zero, %rows : i32, i64 do(%i: i64, %10: i32, %11: i64) {
    %before = sub %i, %one : i64
    %above = view_index %m, %before axis=0 : buffer<2xi32>
    %row = view_index %m, %i axis=0 : buffer<2xi32>
    inplace %row, %above combine=add
    yield %zero, %rows
  }
  print %8
  %12 = const 1 : i64
  %two = const 2 : i64
  %last = view_index %m, %12 axis=0 : buffer<2xi32>
  %total = to_tensor %last : tensor<2xi32>
  %13 = const 2 : i64
  print %13
  return %total
}

func @f1(%0: i32, %1: i32) -> i32, i32 {
  return %1, %0
}

func @f2(%0: buffer<3x2xi32>) {
  %1 = const 4 : i32
  fill %0, %1
  return
}
