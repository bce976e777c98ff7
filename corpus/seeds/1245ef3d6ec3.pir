passfuzz 1
passes const-pool,shuffle{seed=361847},fuse{size=38},simplify,const-pool
input 0, 7.0
input -9223372036854775808, -6.0
input 16, 6.0
input 0, 7.0

func @main(%0: i64, %1: f32) -> f32, i64, tensor<4x3xbool>, tensor<2x4xf32>, f32, tensor<2x4xf32>, f32, tensor<4x3xf32>, tensor<2x4xf32>, i64, i64 {
  %2 = const -0.0 : f32
  %3 = div %1, %2 : f32
  %4 = const 1.75 : tensor<4x3xf32>
  %5 = add %4, %3 : tensor<4x3xf32>
  %6 = reduce %5 combine=add axis=1 : tensor<4xf32>
  %7 = broadcast %6 : tensor<2x4xf32>
  %8 = concat %7 axis=0 : tensor<2x4xf32>
  %9 = rand : tensor<4x3xf32>
  %10 = const 9223372036854775807 : i64
  %11 = shr %10, %0 : i64
  %12 = const [[3.4028235e+38, 3.4028235e+38, 3.4028235e+38], [3.4028235e+38, 3.4028235e+38, 3.4028235e+38], [3.4028235e+38, 3.4028235e+38, -5.0]] : tensor<3x3xf32>
  %13 = matmul %5, %12 : tensor<4x3xf32>
  %14 = matmul %13, %12 : tensor<4x3xf32>
  %15 = add %13, %14 : tensor<4x3xf32>
  %16 = const 116.0 : f32
  %17 = const -5604191063959428371 : i64
  %18 = tuple %0, %17 : tuple<i64, i64>
  %19 = reshape %9 : tensor<4x3xf32>
  %20 = list %19, %15, %14 : list<tensor<4x3xf32>>
  %21 = list_len %20 : i64
  %22 = const 1 : i64
  %23 = sub %21, %22 : i64
  list_set %20, %23, %19
  %24 = copy %7 layout=1 : tensor<2x4xf32>
  %25 = not %21 : i64
  %26 = max %11, %25 : i64
  %27 = le %15, %14 : tensor<4x3xbool>
  %28 = const 5 : i64
  %29 = umin %26, %28 : i64
  %30 = const 5.0 : f32
  %31 = abs %30 : f32
  %32 = project %18 index=0 : i64
  %33 = sub %29, %32 : i64
  return %31, %33, %27, %24, %16, %8, %3, %5, %8, %25, %26
}
