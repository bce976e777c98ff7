passfuzz 1
passes shuffle{seed=259232},inline{size=49},simplify,licm
input 15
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
input 2

func @main(%n: i64) -> i64 {
  %0 = const 18 : tensor<4x2xi64>
  %1 = add %0, %n : tensor<4x2xi64>
  %2 = const 2 : i64
  %3 = const 5 : i64
  %4 = const 1 : i64
  %5 = for %2, %3, %4, %1 : tensor<4x2xi64> do(%6: i64, %7: tensor<4x2xi64>) {
    %8 = le %6, %4 : bool
    %9 = select %8, %7, %7 : tensor<4x2xi64>
    %10 = ugt %9, %1 : tensor<4x2xbool>
    %11 = list %10, %10, %10 : list<tensor<4x2xbool>>
    list_append %11, %10
    %12 = list_get %11, %2 : tensor<4x2xbool>
    %13 = convert %12 : tensor<4x2xi64>
    %14 = add %7, %13 : tensor<4x2xi64>
    yield %14
  }
  %15 = reduce %5 combine=mul axis=0 : tensor<2xi64>
  %16 = reduce %15 combine=and axis=0 : i64
  %17 = const true : bool
  %18 = const 2 : tensor<4x7xi64>
  %19 = if %17 : tensor<4x7xi64> {
    yield %18
  } else {
    %20 = concat %1, %0 axis=1 : tensor<4x4xi64>
    %21 = const -9223372036854775808 : tensor<4x3xi64>
    %22 = add %21, %16 : tensor<4x3xi64>
    %23 = concat %20, %22 axis=1 : tensor<4x7xi64>
    yield %23
  }
  %24 = concat %19, %19 axis=0 : tensor<8x7xi64>
  %25 = transpose %24 perm=[1, 0] : tensor<7x8xi64>
  return %n
}
