passfuzz 1
passes dce{inline-once},outline,tuple-simplify,cse
input -5, [[[-45, 30, 6], [4, 0, 4]], [[1, 31, -3], [-7, 68, 10]]]
input -5, [[[48, 1, 35], [28, 106, 5]], [[-91, 99, 7], [0, 6, 4]]]
input 2, [[[3, 7, 6], [6, 4, 1]], [[6, 5, 1], [5, 0, 1]]]
input 9223372036854775807, [[[-3, 1, 5], [-2147483648, 87, 87]], [[2, 2, -2147483648], [2, 268435456, 1]]]

func @main(%0: i64, %1: tensor<2x2x3xi32>) -> i64, i32 {
  %2 = const [[[0, 34, -43], [2, 102, -4]], [[5, 2, 6], [6, 0, -7]]] : tensor<2x2x3xi32>
  %3 = udiv %1, %2 : tensor<2x2x3xi32>
  %4 = const 64 : i64
  %5 = ge %0, %4 : bool
  %6, %7 = if %5 : i32, i64 {
    %8 = const 1 : i32
    yield %8, %4
  } else {
    %9 = list : list<tensor<2x2x3xi32>>
    list_append %9, %3
    %10 = const -2147483648 : i32
    %11 = list_len %9 : i64
    %12 = add %0, %11 : i64
    yield %10, %12
  }
  %13 = const 63 : i64
  %14 = and %7, %13 : i64
  %15 = shl %0, %14 : i64
  %16 = xor %15, %14 : i64
  %17 = neg %16 : i64
  %18 = umin %16, %17 : i64
  %19 = lt %18, %7 : bool
  %20 = if %19 : i64 {
    %21 = list : list<i64>
    list_append %21, %18
    %22 = list_len %21 : i64
    yield %22
  } else {
    %23 = const -3 : i64
    yield %23
  }
  return %20, %6
}
