passfuzz 1
passes cse,batch-mm
input 6, 1.0, 6.0, 6.0
input 64, 1.0, 4.0, 6.0
input 5, 4.0, -3.0, 5.0
input 125, 6.0, 7.0, 0.0
input 5, 7.0, 6.0, 5.0
input -128, 3.0, 2.0, 2.0
input 0, 1.0, 4.0, 6.0
input 7, -2.0, 3.0, 2.0
input 7, 4.0, 0.0, 4.0
input -128, 1.0, 2.0, 7.0
input 6, -1.0, 0.0, 6.0
input 6, 0.0, 5.0, 4.0
input 7, 2.0, 6.0, 7.0
input -128, 5.0, 0.0, 4.0
input -6, 3.0, 7.0, 3.0
input 7, 1.0, 6.0, 6.0
input 5, 2.0, 7.0, 5.0
input -128, 3.0, 0.0, -6.0
input 3, 5.0, 7.0, 2.0

func @main(%0: i8, %1: bf16, %2: bf16, %3: bf16) -> ref<tensor<4x3xbf16>>, bf16, tensor<2x1xbf16>, tensor<4x3xbf16>, bf16, ref<tensor<4x3xbf16>> {
  %4 = const 2.0 : bf16
  %5 = const 0.0 : bf16
  %6 = ge %3, %5 : bool
  %7 = select %6, %3, %4 : bf16
  %8 = const 3.0 : bf16
  %9 = max %7, %2 : bf16
  %10 = const -2 : i64
  %11 = const 6 : i64
  %12 = and %10, %11 : i64
  %13 = add %12, %11 : i64
  %14 = const [[1.0, 2.0, 2.0], [6.0, 6.0, -6.0], [2.0, 7.0, 0.0], [-7.0, -4.0, 6.0]] : tensor<4x3xbf16>
  %15 = add %14, %9 : tensor<4x3xbf16>
  %16 = const 8.0 : bf16
  %17 = rem %15, %16 : tensor<4x3xbf16>
  %18 = ref_new %13 : ref<i64>
  %19 = ref_read %18 : i64
  %20 = const 1 : i64
  %21 = max %20, %19 : i64
  %22 = add %21, %19 : i64
  %23 = const 2 : i64
  %24 = extract %15, %23, %23 : bf16
  %25 = const [[0.0, 2.0, -5.0], [3.0, -4.0, -7.0], [0.0, 1.0, 0.0], [0.0, 5.0, 3.0]] : tensor<4x3xbf16>
  %26 = extract_slice %15, %23, %23 : tensor<2x1xbf16>
  %27 = all_reduce %17 combine=max channel=1 : tensor<4x3xbf16>
  %28 = const 1.0 : bf16
  %29 = const 1 : i64
  %30 = insert %27, %16, %29, %22 : tensor<4x3xbf16>
  %31 = const 8.0 : bf16
  %32 = rem %30, %31 : tensor<4x3xbf16>
  %33 = ref_new %32 : ref<tensor<4x3xbf16>>
  %34 = const 8.0 : bf16
  %35 = rem %26, %34 : tensor<2x1xbf16>
  %36 = const 8.0 : bf16
  %37 = rem %24, %36 : bf16
  return %33, %28, %35, %25, %37, %33
}
