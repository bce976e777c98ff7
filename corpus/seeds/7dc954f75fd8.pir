passfuzz 1
passes dce{inline-once},tuple-simplify
input 1048575, 5.0, 7, [[-0.6, -1.5], [105.0, 7.0], [0.0, 0.1]]
input 5, 7.0, 5, [[3.0, 0.0], [6.0, 5.0], [7.0, 5.0]]
input 41, -1.7976931348623157e+308, 6, [[0.4, nan], [0.4, 7.0], [4.0, 0.5]]
input 4, -4.0, -36, [[-3.0, 5.0], [-5.0, -0.7], [0.5, 1.0]]

func @main(%0: i64, %1: f64, %2: i64, %3: tensor<3x2xf64>) -> i64, bool, f64, f64, bool, bool, tensor<3x2xf64>, i64, tensor<3x2xbool>, tensor<3x2xf64>, i64, f64, bool, bool, f64, i64, bool, i64, i64, bool, bool, i64 {
  %4 = const 1.0 : tensor<3x2xf64>
  %5 = gt %3, %4 : tensor<3x2xbool>
  %6 = select %5, %3, %4 : tensor<3x2xf64>
  %7 = umax %2, %2 : i64
  %8 = neg %1 : f64
  %9 = lt %2, %7 : bool
  %10 = ult %0, %7 : bool
  %11 = ult %0, %7 : bool
  %12 = mul %1, %8 : f64
  %13 = const 1 : i64
  %14 = shr %2, %13 : i64
  %15 = neg %14 : i64
  %16 = neg %14 : i64
  %17 = gt %16, %0 : bool
  %18 = div %15, %16 : i64
  %19 = or %18, %15 : i64
  %20 = div %19, %16 : i64
  %21 = min %19, %20 : i64
  %22 = mul %21, %20 : i64
  %23 = const 5.0 : f64
  %24 = const 5.0 : f64
  %25 = const 9.5 : f64
  %26 = lt %23, %8 : bool
  %27 = select %26, %25, %24 : f64
  %28 = ne %9, %17 : bool
  %29 = const -1.0 : f64
  %30 = gt %27, %29 : bool
  %31 = gt %27, %29 : bool
  %32 = select %31, %31, %30 : bool
  %33 = const 9 : i64
  %34 = shr %22, %33 : i64
  return %34, %32, %23, %12, %11, %10, %6, %34, %5, %6, %7, %8, %9, %11, %12, %16, %17, %19, %20, %30, %32, %34
}
