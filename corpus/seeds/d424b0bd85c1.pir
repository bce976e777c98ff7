passfuzz 1
passes outline{size=12},shuffle,const-prop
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
input 11
input 12
input 13
input 14
input 15

func @main(%n: i64) -> i64 {
  %0 = const 0 : i64
  %1 = const 3 : i64
  %2 = const 1 : i64
  %3 = for %0, %1, %2, %n : i64 do(%4: i64, %5: i64) {
    %6 = max %n, %n : i64
    %7 = const [[31, -902462187, -1], [-2147483648, 23, -23], [0, 2147483647, 0]] : tensor<3x3xi32>
    %8 = const 0 : tensor<3x3xi32>
    %9 = rem %7, %8 : tensor<3x3xi32>
    %10 = lt %9, %8 : tensor<3x3xbool>
    %11 = ugt %n, %5 : bool
    %12 = call @f1() : i32
    yield %6
  }
  return %3
}

opaque func @f1() -> i32 {
  %0 = const 4 : i32
  %1 = const -1 : i32
  %2 = sub %0, %1 : i32
  return %2
}
