passfuzz 1
passes tuple-simplify,shuffle{seed=392503},cse
input -6, 1.4013e-45, 4.0
input 4, -17.0, 0.0
input 72, 0.75, 5.0
input 1, 7.0, 2.0

func @main(%0: i64, %1: f32, %2: f32) -> f32, tensor<2xf32>, buffer<2x2xf32>, i8, ref<i64>, bool, f32, f32 {
  %3 = const [[3.4028235e+38, 107.0], [1.0, 0.7]] : tensor<2x2xf32>
  %4 = add %3, %2 : tensor<2x2xf32>
  %5 = to_buffer %4 : buffer<2x2xf32>
  %6 = const 1 : i64
  %7 = and %0, %6 : i64
  %8 = load %5, %7, %7 : f32
  %9 = const nan : f32
  %10 = gt %8, %9 : bool
  %11 = transpose %5 perm=[0, 1] : buffer<2x2xf32>
  %12 = and %0, %6 : i64
  %13 = const 2 : i64
  %14 = insert %4, %1, %12, %13 : tensor<2x2xf32>
  %15 = ref_new %12 : ref<i64>
  %16 = const 1 : i8
  %17 = const 0 : i64
  %18 = insert %14, %2, %7, %17 : tensor<2x2xf32>
  %19 = const 1.4013e-45 : f32
  %20 = lt %11, %19 : buffer<2x2xbool>
  %21 = select %20, %11, %5 : buffer<2x2xf32>
  %22 = const 3.0 : tensor<1x1xf32>
  %23 = insert_slice %18, %22, %12, %17 : tensor<2x2xf32>
  %24 = reduce %23 combine=add axis=0 : tensor<2xf32>
  %25 = const -1.0 : tensor<1xf32>
  %26 = insert_slice %24, %25, %17 : tensor<2xf32>
  %27 = from_elements %1, %9, %8, %19 : tensor<2x2xf32>
  %28 = extract %27, %17, %17 : f32
  %29 = uconvert %28 : f32
  %30 = sub %29, %28 : f32
  return %30, %26, %21, %16, %15, %10, %28, %28
}
