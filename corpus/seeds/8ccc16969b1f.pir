passfuzz 1
passes inline{size=336},outline,inline,outline,const-prop,shuffle,unroll{trips=3},const-pool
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
  %one = const 1 : i64
  %0 = const 0 : i64
  %1 = const 0 : tensor<5x1xi64>
  %2 = const 1 : tensor<1x5xi64>
  %3 = matmul %1, %2 : tensor<5x5xi64>
  %more = gt %0, %0 : bool
  %4 = const 1.0 : f32
  %5 = rand : i64
  %6 = rand : i64
  %7 = abs %4 : f32
  %8 = sqrt %7 : f32
  %9 = abs %8 : f32
  %10 = closure %11() : fn() -> (i64) {
    %12 = rsqrt %9 : f32
    %13, %14, %15 = if %more : i64, fn() -> (i64), f32 {
      %16 = call @main(%one) : i64
      %17 = add %16, %one : i64
      yield %17, %11, %8
    } else {
      yield %one, %11, %12
    }
    print %15
    yield %13
  }
  %18 = apply %10 : i64
  return %18
}
