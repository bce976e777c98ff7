passfuzz 1
passes inline{size=144},cond-motion{full},cond-motion{layout-sensitive full},fuse
input 4, 3.0, 11.0, [[-1.75, -2.0, 4.0, 0.0], [-7.0, 2.0, 5.0, 0.7]], [[5.0, 0.3, 0.5, 4.0], [4.0, 4.4, 0.5, 5.0]]
input 4, 2.0, 6.0, [[7.0, 4.0, 2.0, 3.0], [4.0, 5.0, 2.0, 0.0]], [[3.0, 4.0, 1.0, 3.0], [3.0, 7.0, 2.0, 7.0]]
input 65, -0.0, 54.0, [[7.0, -6.0, 90.0, 2.0], [4.0, -6.0, inf, 1.5]], [[3.0, 66.0, 0.1, 0.0], [0.5, 0.0, 100.0, 2.0]]
input 4, -6.0, 1.0, [[3.0, 0.5, 2.0, 1.0], [52.0, 1.0, -2.0, 1.0]], [[13.0, 4.0, 7.0, -0.5], [0.5, 0.1, 3.0, 77.0]]

func @main(%0: i64, %1: f64, %2: f64, %3: tensor<2x4xf64>, %4: buffer<2x4xf64>) -> buffer<2x4xf64>, buffer<2x4xf64>, tensor<2x4xf64>, tensor<2x4xf64>, tensor<2x4xf64> {
  %5 = const 2.0 : tensor<1xf64>
  inplace %4, %5 combine=add
  %6 = const 0 : i64
  %7 = const 1 : i64
  %8 = insert %3, %1, %6, %7 : tensor<2x4xf64>
  %9 = uconvert %8 : tensor<2x4xf64>
  %10 = broadcast %9 : tensor<2x4xf64>
  %11 = uconvert %10 : tensor<2x4xf64>
  %12 = const -72 : i8
  %13, %14 = call @f1(%4, %12, %9, %4) : buffer<2x4xf64>, buffer<2x4xf64>
  return %14, %13, %11, %11, %8
}

func @f1(%0: buffer<2x4xf64>, %1: i8, %2: tensor<2x4xf64>, %3: buffer<2x4xf64>) -> buffer<2x4xf64>, buffer<2x4xf64> {
  %4 = const 2 : i8
  %5 = min %1, %4 : i8
  %6 = const 0 : i8
  %7 = gt %5, %6 : bool
  %8 = reshape %3 : buffer<2x4xf64>
  %9 = const 0.3 : f64
  %10 = rem %8, %8 : buffer<2x4xf64>
  %11 = list %8 : list<buffer<2x4xf64>>
  %12 = const 0 : i64
  %13 = list_get %11, %12 : buffer<2x4xf64>
  inplace %13, %9 combine=add
  %14 = div %10, %0 : buffer<2x4xf64>
  %15 = abs %14 : buffer<2x4xf64>
  %16 = div %9, %15 : buffer<2x4xf64>
  %17, %18 = if %7 : buffer<2x4xf64>, buffer<2x4xf64> {
    %19 = const 1 : i8
    %20 = sub %5, %19 : i8
    %21 = list_len %11 : i64
    %22 = urem %21, %21 : i64
    list_set %11, %22, %16
    %23 = const 2.0 : tensor<2x4xf64>
    %24 = add %23, %2 : tensor<2x4xf64>
    %25, %26 = call @f1(%16, %20, %24, %3) : buffer<2x4xf64>, buffer<2x4xf64>
    print %26
    %27 = broadcast %25 : buffer<2x4xf64>
    yield %27, %25
  } else {
    yield %16, %13
  }
  %28 = broadcast %18 : buffer<2x4xf64>
  %29 = list_get %11, %12 : buffer<2x4xf64>
  return %28, %17
}
