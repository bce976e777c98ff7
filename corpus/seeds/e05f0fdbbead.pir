passfuzz 1
passes outline,const-prop,const-pool,licm
input 7, 5.0, [[7.0, 6.0], [4.0, 5.0]]
input 9223372036854775807, 0.99999994, [[6.0, 0.0], [5.0, -3.0]]
input 2, 2.0, [[5.0, -15.0], [0.0, 3.0]]
input 0, 26.25, [[3.0, 0.0], [1.0, 6.0]]

func @main(%0: i64, %1: f32, %2: tensor<2x2xf64>) -> tensor<2x2xi8>, i64, bool, tuple<tensor<2x2xbool>, tensor<2x2xi8>, tensor<2x2xi8>>, tensor<2x2xi8> {
  %3 = convert %2 : tensor<2x2xbf16>
  %4 = convert %3 : tensor<2x2xi8>
  %5 = tuple %4 : tuple<tensor<2x2xi8>>
  %6 = project %5 index=0 : tensor<2x2xi8>
  %7 = const 109.0 : f64
  %8, %9 = call @f1(%1, %6, %7) : tensor<2x2xi8>, f64
  %10 = const [1, 0] : tensor<2xi8>
  %11 = convert %3 : tensor<2x2xi8>
  %12 = ge %4, %11 : tensor<2x2xbool>
  %13 = select %12, %4, %10 : tensor<2x2xi8>
  %14 = tuple %12, %8, %13 : tuple<tensor<2x2xbool>, tensor<2x2xi8>, tensor<2x2xi8>>
  %15 = gt %9, %7 : bool
  %16 = const -1 : i64
  %17 = shl %0, %16 : i64
  %18 = not %11 : tensor<2x2xi8>
  return %18, %17, %15, %14, %4
}

func @f1(%0: f32, %1: tensor<2x2xi8>, %2: f64) -> tensor<2x2xi8>, f64 {
  %3 = const 0.0 : f64
  %4 = div %2, %3 : f64
  %5 = const [[3, 3], [3, 5]] : tensor<2x2xi8>
  %6 = const 7 : i8
  %7 = min %1, %6 : tensor<2x2xi8>
  %8 = const 0 : i8
  %9 = max %7, %8 : tensor<2x2xi8>
  %10 = shl %5, %9 : tensor<2x2xi8>
  return %10, %4
}
