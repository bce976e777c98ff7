passfuzz 1
passes tuple-simplify,const-prop,unroll{trips=0 factor=6}
input 0
input 1
input 16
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
  %0 = const -1 : i64
  %1 = alloc %0 : buffer<3x2xi64>
  %2 = view_index %1, %n axis=1 : buffer<3xi64>
  %3 = const 1 : i64
  store %1, %n, %3, %n
  %4 = concat %1, %1, %1 axis=1 : buffer<3x6xi64>
  %5 = concat %4, %4 axis=0 : buffer<6x6xi64>
  %6 = neg %n : i64
  %7 = rand : tensor<3x3xi64>
  %8 = rand : tensor<3x16xi8>
  %9 = and %8, %8 : tensor<3x16xi8>
  %10 = tuple %7, %9 : tuple<tensor<3x3xi64>, tensor<3x16xi8>>
  %11 = tuple %9, %0, %9 : tuple<tensor<3x16xi8>, i64, tensor<3x16xi8>>
  %12 = const 0 : tensor<3x3xi64>
  %13 = shl %12, %7 : tensor<3x3xi64>
  %14 = add %3, %0 : i64
  %15 = shl %12, %7 : tensor<3x3xi64>
  print %14
  %16 = const 0 : i64
  %17 = mul %16, %n : i64
  %18 = const 4 : i64
  %19 = mul %n, %18 : i64
  %20 = call @f1(%17, %19) : i64
  %21 = const 0 : i64
  %22 = const 3 : i64
  %23 = const 1 : i64
  %24 = for %21, %22, %23, %4 : buffer<3x6xi64> do(%25: i64, %26: buffer<3x6xi64>) {
    print %5
    yield %26
  }
  print %24
  %more = gt %n, %n : bool
  print %24
  return %n
}

func @f1(%0: i64, %1: i64) -> i64 {
  %2 = abs %1 : i64
  %3 = add %1, %2 : i64
  return %3
}
