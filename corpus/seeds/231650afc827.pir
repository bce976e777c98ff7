passfuzz 1
passes fuse{size=14},inline{size=923},const-prop
input 9, [[1.0, 1.0, 3.5], [-7.0, 4.0, 2.0]], [[0.0, 5.0], [-2.25, 65.0], [0.2, 7.0]]
input 9223372036854775807, [[4.0, 68.0, 1.5], [3.0, 58.0, 0.0]], [[2.0, -121.0], [7.0, 1.75], [-7.0, 5.0]]
input 3, [[7.0, 3.0, 4.0], [6.0, 4.0, 5.0]], [[5.0, 5.0], [6.0, 2.0], [2.0, 2.0]]
input -9223372036854775808, [[10.6, -4.0, -0.7], [-7.0, 5.0, 0.6]], [[0.4, -1.25], [-inf, inf], [5.0, -0.75]]

func @main(%0: i64, %1: tensor<2x3xf32>, %2: tensor<3x2xf32>) -> i64, ref<bool>, ref<bool>, tensor<2xf32>, tensor<2xf32>, f32, tensor<2x3xf64>, tensor<2x3xf64>, bool {
  %3 = const [-inf, 1.0] : tensor<2xf32>
  %4 = const 5.0 : tensor<2x3xf32>
  %5 = const 5.0 : tensor<2x3xf32>
  %6 = uconvert %4 : tensor<2x3xf64>
  %7 = uconvert %1 : tensor<2x3xf64>
  %8 = const -0.0 : tensor<2xf32>
  %9 = pow %3, %8 : tensor<2xf32>
  %10 = mul %8, %9 : tensor<2xf32>
  %11 = neg %10 : tensor<2xf32>
  %12 = ref_new %11 : ref<tensor<2xf32>>
  %13 = ref_read %12 : tensor<2xf32>
  %14 = const 1.0 : tensor<2xf32>
  %15 = max %13, %14 : tensor<2xf32>
  %16 = const -0.0 : tensor<2xf32>
  %17 = const -0.5 : f32
  %18 = const 1.5 : tensor<2xf32>
  %19 = mul %15, %18 : tensor<2xf32>
  %20 = const [-1.5, 3.0] : tensor<2xf32>
  print %20
  %21 = const [0.3, -4.0] : tensor<2xf32>
  %22 = const 0 : i64
  %23 = ule %0, %22 : bool
  %24 = const [0.3, -4.0] : tensor<2xf32>
  %25 = const 0 : i64
  %26 = ule %0, %25 : bool
  %27 = ref_new %23 : ref<bool>
  ref_write %27, %26
  %28 = ref_read %27 : bool
  ref_write %27, %28
  %29 = ref_new %23 : ref<bool>
  %30 = const 0 : i64
  %31 = mul %25, %30 : i64
  return %31, %29, %27, %21, %19, %17, %7, %6, %26
}
