passfuzz 1
passes const-pool,simplify,tuple-simplify,shuffle{seed=604771},licm
input 35, 4, [[[33]], [[1]], [[5]], [[1]]]
input 3, 3, [[[1]], [[1]], [[4]], [[0]]]
input 5, -6965186904871043768, [[[6]], [[2]], [[108]], [[-45]]]
input -46, 14, [[[-2]], [[96]], [[7]], [[6]]]

type T12 = T12a(buffer<4x1x1xbf16>) | T12b(buffer<4x1x1xbf16>)

func @main(%0: i64, %1: i64, %2: buffer<4x1x1xi32>) -> f32, f32, buffer<2x2xi32>, buffer<4x1x1xi32>, buffer<4x1x1xbf16>, i64, tuple<buffer<4x1x1xbf16>>, i64, i64, i64, f32, f32, f32 {
  %3 = convert %2 : buffer<4x1x1xbf16>
  %4 = ushr %1, %0 : i64
  %5 = div %4, %0 : i64
  %6 = tuple %3 : tuple<buffer<4x1x1xbf16>>
  %7 = const 2.0 : bf16
  inplace %3, %3 combine=pow
  %8 = udiv %5, %4 : i64
  %9 = max %8, %8 : i64
  %10 = const -2 : i32
  %11 = reshape %3 : buffer<4x1x1xbf16>
  %12 = const 1 : i32
  %13 = urem %2, %12 : buffer<4x1x1xi32>
  %14 = const 1 : i32
  %15 = urem %2, %14 : buffer<4x1x1xi32>
  %16 = alloc %10 : buffer<2x2xi32>
  %17 = matmul %16, %16 : buffer<2x2xi32>
  %18 = matmul %17, %17 : buffer<2x2xi32>
  %19 = add %17, %18 : buffer<2x2xi32>
  %20 = const 1.0 : f32
  %21 = abs %20 : f32
  %22 = rsqrt %21 : f32
  %23 = const 1.0 : f32
  %24 = const [[[-1.0]], [[0.5]], [[4.0]], [[-13.0]]] : tensor<4x1x1xbf16>
  %25 = const true : bool
  %26 = if %25 : buffer<4x1x1xbf16> {
    yield %11
  } else {
    %27 = to_buffer %24 : buffer<4x1x1xbf16>
    yield %27
  }
  %28 = construct T12b(%26) : T12
  %29 = construct T12a(%3) : T12
  %30 = const -4 : i64
  %31 = const 10 : i64
  %32 = const 1 : i64
  %33, %34, %35 = for %30, %31, %32, %29, %29, %28 : T12, T12, T12 do(%36: i64, %37: T12, %38: T12, %39: T12) {
    yield %38, %39, %37
  }
  %40 = match %34 : buffer<4x1x1xbf16> case T12a(%41: buffer<4x1x1xbf16>) {
    yield %41
  } case T12b(%42: buffer<4x1x1xbf16>) {
    yield %42
  }
  %43 = convert %40 : buffer<4x1x1xf32>
  %44 = sqrt %23 : f32
  %45 = rsqrt %44 : f32
  return %45, %22, %19, %15, %11, %9, %6, %5, %8, %9, %21, %44, %45
}
