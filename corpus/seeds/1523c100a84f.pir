passfuzz 1
passes inline{size=336},const-pool,inline,outline,const-prop,shuffle,unroll{trips=3}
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
  %one = const 1 : i64
  %more = gt %n, %one : bool
  %0 = const 0.0 : f32
  %1 = abs %0 : f32
  %2 = rsqrt %1 : f32
  %r = if %more : i64 {
    %n1 = sub %n, %one : i64
    %n2 = sub %n1, %one : i64
    %a = call @main(%n1) : i64
    %sum = add %a, %one : i64
    %3 = const 0 : i64
    %4 = rem %n2, %3 : i64
    %5 = const 1 : i64
    %6 = add %4, %5 : i64
    %7 = const 1 : i64
    %8 = tuple %a, %7 : tuple<i64, i64>
    %9 = const 0 : tensor<3x3xi64>
    %10 = const [[0, 6, -88]] : tensor<1x3xi64>
    %11 = add %10, %6 : tensor<1x3xi64>
    %12 = const 1 : i64
    %13 = insert_slice %9, %11, %12, %6 : tensor<3x3xi64>
    yield %sum
  } else {
    yield %one
  }
  return %r
}
