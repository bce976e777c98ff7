passfuzz 1
passes tuple-simplify,unroll{factor=6},fuse
input 0
input 1
input 2
input 15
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
input 1

func @main(%n: i64) -> i64 {
  %one = const 1 : i64
  %more = gt %n, %one : bool
  %r = if %more : i64 {
    %0 = const 15 : i64
    %1 = const 2 : i64
    %2 = const 1 : i64
    %3 = closure %4() : fn() -> () {
      %5, %6 = for %one, %1, %2, %one, %n : i64, i64 do(%7: i64, %8: i64, %9: i64) {
        %10 = const 3 : i64
        %11 = const -1 : i64
        %12 = alloc %11 : buffer<4x1xi64>
        %13 = to_tensor %12 : tensor<4x1xi64>
        %14 = const [[[[104]], [[9223372036854775807]], [[-100]]], [[[-749243239711317495]], [[64]], [[-9223372036854775808]]], [[[1125899906842624]], [[-5]], [[5]]], [[[-9223372036854775808]], [[1]], [[-9223372036854775808]]]] : tensor<4x3x1x1xi64>
        %15 = uconvert %14 : tensor<4x3x1x1xi32>
        %16 = uconvert %15 : tensor<4x3x1x1xf64>
        %17 = const 0 : i64
        %18 = const 1 : i64
        %19 = for %17, %10, %18, %9 : i64 do(%20: i64, %21: i64) {
          %22 = const 1 : i64
          yield %22
        }
        %23 = for %9, %one, %9, %2 : i64 do(%24: i64, %25: i64) {
          %26 = const 1 : i64
          %27 = udiv %24, %8 : i64
          %28 = const 1 : i64
          %29 = udiv %28, %27 : i64
          yield %29
        }
        %30 = max %7, %7 : i64
        %31 = sub %30, %one : i64
        %32 = call @main(%30) : i64
        yield %31, %32
      }
      %33 = call @main(%5) : i64
      yield
    }
    apply %3
    apply %3
    yield %2
  } else {
    %34 = udiv %one, %n : i64
    yield %34
  }
  return %r
}
