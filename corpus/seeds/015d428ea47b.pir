passfuzz 1
passes unroll{trips=3},dce{inline-once},fuse{size=56}
input -9223372036854775808, [inf, 105.0]
input 4, [3.0, -6.0]
input 6, [-5.0, -27.0]
input 7, [0.0, 1.0]

func @main(%0: i64, %1: tensor<2xf64>) -> tensor<5xi8>, tensor<2xf64>, tensor<2xf64>, tensor<5xi8> {
  %2 = const [1.7976931348623157e+308, 1.0000000000000002] : tensor<2xf64>
  %3 = const [2.0, 1.0] : tensor<2xf64>
  %4 = div %3, %2 : tensor<2xf64>
  %5 = const [86.0, 0.3] : tensor<2xf64>
  %6 = sub %4, %5 : tensor<2xf64>
  %7 = sub %4, %5 : tensor<2xf64>
  %8 = reduce %4 combine=max axis=0 : f64
  %9 = const 1.0 : f64
  %10 = ne %8, %9 : bool
  %11, %12 = if %10 : tensor<5xi8>, ref<tensor<2xf64>> {
    %13 = ref_new %7 : ref<tensor<2xf64>>
    %14 = ref_read %13 : tensor<2xf64>
    %15 = const [1.0, 0.0] : tensor<2xf64>
    %16 = div %14, %15 : tensor<2xf64>
    ref_write %13, %16
    %17 = const [7, 7, 7, 7, 1] : tensor<5xi8>
    %18 = const 1 : tensor<5xi8>
    %19 = ushr %17, %18 : tensor<5xi8>
    yield %19, %13
  } else {
    %20 = le %6, %5 : tensor<2xbool>
    %21 = pow %1, %3 : tensor<2xf64>
    %22 = ref_new %21 : ref<tensor<2xf64>>
    %23 = const [7, 7, 7, 7, 1] : tensor<5xi8>
    %24 = const 1 : tensor<5xi8>
    %25 = const [1, 2, 1, 1, 1] : tensor<5xi8>
    %26 = ushr %23, %25 : tensor<5xi8>
    yield %26, %22
  }
  ref_write %12, %1
  %27 = const [-1, -2, 51, 6, 7] : tensor<5xi8>
  %28 = add %11, %27 : tensor<5xi8>
  %29 = ref_read %12 : tensor<2xf64>
  return %28, %6, %7, %11
}
