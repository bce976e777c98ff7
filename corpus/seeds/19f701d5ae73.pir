passfuzz 1
passes tuple-simplify,simplify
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
  %0 = const true : bool
  %1 = alloc %0 : buffer<3x2xbool>
  %2 = to_tensor %1 : tensor<3x2xbool>
  %3 = const 0 : i64
  %4 = view_slice %1, %3, %3 steps=[2, 1] : buffer<2x2xbool>
  %5 = const 1 : i64
  %6 = and %n, %5 : i64
  %7 = const 9 : i64
  %8 = const 6 : i64
  %9 = add %8, %6 : i64
  %10 = tuple %9, %4, %9 : tuple<i64, buffer<2x2xbool>, i64>
  %11 = closure %12() : fn() -> (tuple<i64, buffer<2x2xbool>, i64>) {
    yield %10
  }
  %13 = apply %11 : tuple<i64, buffer<2x2xbool>, i64>
  %14 = project %13 index=0 : i64
  %15 = project %13 index=1 : buffer<2x2xbool>
  %16 = project %13 index=2 : i64
  %17 = tuple %14, %15, %16 : tuple<i64, buffer<2x2xbool>, i64>
  %18 = view_slice %4, %7, %6 steps=[2, 1] : buffer<1x2xbool>
  return %n
}
