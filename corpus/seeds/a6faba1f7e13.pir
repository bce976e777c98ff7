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
input 15
input 125

func @main(%n: i64) -> i64 {
  %one = const 1 : i64
  %more = gt %n, %one : bool
  %0 = const 5.0 : f32
  %1 = const [[nan, 24.0, 0.4], [70.0, 4.0, 0.0], [-6.0, 1.75, 3.0]] : tensor<3x3xf32>
  %2 = copy %1 : tensor<3x3xf32>
  %3 = add %2, %1 : tensor<3x3xf32>
  %4 = select %more, %3, %1 : tensor<3x3xf32>
  %5 = abs %4 : tensor<3x3xf32>
  %6 = broadcast %5 : tensor<1x3x3xf32>
  %7 = const [[114.0, 6.0, -10.8, 2.0], [0.0, 53.0, 22.0, 6.0], [0.0, 30.0, 4.0, 11.0]] : tensor<3x4xf32>
  %8 = to_buffer %7 : buffer<3x4xf32>
  copy_into %8, %7
  %9 = abs %0 : f32
  %10 = rsqrt %9 : f32
  %11 = alloc %10 : buffer<3x4xf32>
  %12 = const 3 : i64
  %13 = urem %n, %12 : i64
  %14 = view_index %11, %13 axis=0 : buffer<4xf32>
  %r = if %more : i64 {
    %n1 = sub %n, %one : i64
    %n2 = sub %n1, %one : i64
    %a = call @main(%n1) : i64
    %sum = add %a, %one : i64
    yield %sum
  } else {
    yield %one
  }
  return %r
}
