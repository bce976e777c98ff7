passfuzz 1
passes cse,const-pool,simplify,shuffle{seed=564255}
input 6, 0
input 8589934592, 4398046511104
input 34, -4
input 4, 6

func @main(%0: i64, %1: i64) -> i64, i64, tensor<2x5xi64>, tensor<2x5xi64>, f32, tensor<2x5xi64>, tensor<2x5xi64>, tensor<2x5xf32>, i64 {
  %2 = const 1 : i64
  %3 = sub %2, %1 : i64
  %4 = ushr %3, %3 : i64
  %5 = mul %4, %0 : i64
  %6 = add %3, %5 : i64
  %7 = mul %6, %5 : i64
  %8 = sub %6, %5 : i64
  %9 = list %7 : list<i64>
  %10 = list_get %9, %6 : i64
  %11 = const [[-1.0, 0.5, 3.0, 3.0, 0.7], [67.0, 2.0, 0.1, 1.0, -36.0]] : tensor<2x5xf32>
  %12 = const 5 : tensor<2x5xi64>
  %13 = alloc %8 : buffer<2x5xi64>
  copy_into %13, %13
  %14 = alloc %8 : buffer<2x2xi64>
  %15 = matmul %14, %13 : buffer<2x5xi64>
  %16 = const 1 : i64
  %17 = and %8, %16 : i64
  store %14, %10, %17, %17
  %18 = alloc %17 : buffer<2x3xi64>
  %19 = alloc %17 : buffer<3x5xi64>
  %20 = matmul %18, %19 : buffer<2x5xi64>
  %21 = add %15, %20 : buffer<2x5xi64>
  %22 = const -5 : tensor<2x5xi64>
  %23 = const 5.0 : f32
  %24 = const -7 : tensor<2x5xi64>
  %25 = const -8 : tensor<2x5xi64>
  %26 = list_len %9 : i64
  %27 = urem %26, %26 : i64
  %28 = list_get %9, %27 : i64
  %29 = list_len %9 : i64
  %30 = const 1 : i64
  %31 = sub %29, %30 : i64
  %32 = list_get %9, %31 : i64
  %33 = list_len %9 : i64
  %34 = const 1 : i64
  %35 = sub %34, %33 : i64
  %36 = list_get %9, %35 : i64
  %37 = const 1 : i64
  %38 = const 34 : i64
  %39 = list %36, %37, %38 : list<i64>
  %40 = const 2 : i64
  %41 = min %28, %40 : i64
  %42 = const 0 : i64
  %43 = max %41, %42 : i64
  %44 = list_get %39, %43 : i64
  %45 = ushr %10, %44 : i64
  return %32, %28, %25, %24, %23, %22, %12, %11, %45
}
