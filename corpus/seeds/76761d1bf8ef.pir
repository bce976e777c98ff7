passfuzz 1
passes inline{size=336},const-pool,inline,outline,dce{inline-once},shuffle,licm
input 0
input 1
input 2
input 3
input 4
input 5
input 16390
input 7
input 8
input 9
input 10
input 11
input 15
input 13
input 14
input 1048576

func @main(%n: i64) -> i64 {
  %more = gt %n, %n : bool
  %0 = const -0.0 : f32
  %1 = abs %0 : f32
  %2 = closure %3() : fn() -> (i64) {
    %4 = rsqrt %1 : f32
    %5 = if %more : i64 {
      %6 = sub %n, %n : i64
      %7 = call @main(%n) : i64
      %8 = const [1.0, 6.0, 92.0, 3.0] : tensor<4xf32>
      %9 = concat %8, %8 axis=0 : tensor<8xf32>
      %10 = concat %9, %9 axis=0 : tensor<16xf32>
      yield %n
    } else {
      yield %n
    }
    yield %5
  }
  %11 = apply %2 : i64
  return %11
}
