passfuzz 1
passes inline{size=336},const-pool,shuffle,unroll{trips=3},cse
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
input 63
input 13
input 14
input 15

func @main(%n: i64) -> i64 {
  %0 = closure %1() : fn() -> (i64) {
    %2 = const 9223372036854775807 : i64
    %3 = gt %n, %2 : bool
    %4 = if %3 : i64 {
      %5 = sub %n, %2 : i64
      %6 = min %5, %2 : i64
      %7 = call @main(%5) : i64
      %8 = const 0 : i64
      %9 = const 1 : i64
      %10, %11, %12, %13, %14 = while %8, %7 : i64, bool, tensor<2x2xi64>, bool, i64 test(%15: i64, %16: i64) {
        %17 = const [[1, 4], [2, 5]] : tensor<2x2xi64>
        %18 = const 1 : i64
        %19 = and %7, %18 : i64
        %20 = insert %17, %16, %19, %19 : tensor<2x2xi64>
        %21 = gt %15, %8 : bool
        yield %21, %16, %21, %20, %21, %15
      } do(%22: i64, %23: bool, %24: tensor<2x2xi64>, %25: bool, %26: i64) {
        %27 = const 2 : i64
        %28 = fused : i64 {
          %29 = udiv %26, %27 : i64
          %30 = mul %29, %7 : i64
          yield %30
        }
        %31 = sub %26, %9 : i64
        yield %31, %28
      }
      %32 = const 0 : i64
      %33 = const 1 : i64
      %34, %35, %36, %37, %38 = while %32, %7 : i64, bool, tensor<2x2xi64>, bool, i64 test(%39: i64, %40: i64) {
        %41 = const [[1, 4], [2, 5]] : tensor<2x2xi64>
        %42 = const 1 : i64
        %43 = and %7, %42 : i64
        %44 = insert %41, %40, %43, %43 : tensor<2x2xi64>
        %45 = gt %39, %32 : bool
        yield %45, %40, %45, %44, %45, %39
      } do(%46: i64, %47: bool, %48: tensor<2x2xi64>, %49: bool, %50: i64) {
        %51 = const 2 : i64
        %52 = fused : i64 {
          %53 = udiv %50, %51 : i64
          %54 = mul %53, %7 : i64
          yield %54
        }
        %55 = sub %50, %33 : i64
        yield %55, %52
      }
      %56 = call @main(%10) : i64
      yield %56
    } else {
      yield %2
    }
    yield %4
  }
  %57 = apply %0 : i64
  return %57
}
