passfuzz 1
passes fuse{size=24},simplify,outline,inline
input 0, T9c([[[[1]], [[7]]]]), T9a, T9b(5, 7.0)
input -7, T9b(-6, -1.0), T9b(4, 106.0), T9c([[[[3]], [[3]]]])
input 4, T9b(0, 1.0), T9b(7, 5.0), T9a
input -9223372036854775808, T9b(2, -84.0), T9b(-2147483648, -0.0), T9a

type T9 = T9a | T9b(i32, f32) | T9c(buffer<1x2x1x1xi32>)

func @main(%0: i64, %1: T9, %2: T9, %3: T9) -> tensor<1x2x1x1xi32>, f32, i64, tensor<8xi32>, f32, tensor<8xi32> {
  %4 = const [0, 2] : tensor<2xi32>
  %5 = concat %4, %4 axis=0 : tensor<4xi32>
  %6 = concat %5, %5 axis=0 : tensor<8xi32>
  %7 = const 0 : i64
  %8 = div %0, %7 : i64
  %9 = const 1023 : i32
  %10 = from_elements %9, %9 : tensor<1x2x1x1xi32>
  %11, %12 = match %3 : f32, tensor<1x2x1x1xi32> case T9a {
    %13 = const -2147483648 : tensor<1x2x1x1xi32>
    %14 = uconvert %13 : tensor<1x2x1x1xf32>
    %15 = convert %14 : tensor<1x2x1x1xbf16>
    %16 = const -76.0 : f32
    %17 = reshape %15 : tensor<2xbf16>
    %18 = reduce %17 combine=add axis=0 : bf16
    %19 = convert %18 : f32
    %20 = sub %16, %19 : f32
    yield %20, %10
  } case T9b(%21: i32, %22: f32) {
    %23 = const [6.0, 7.0] : tensor<2xf32>
    %24 = add %23, %22 : tensor<2xf32>
    %25 = to_buffer %24 : buffer<2xf32>
    %26 = list %25 : list<buffer<2xf32>>
    list_append %26, %25
    %27 = abs %22 : f32
    %28 = rsqrt %27 : f32
    %29 = list_len %26 : i64
    %30 = convert %29 : f32
    %31 = sub %28, %30 : f32
    yield %31, %10
  } case T9c(%32: buffer<1x2x1x1xi32>) {
    %33 = const 33 : tensor<1x2x1x1xi32>
    %34 = add %10, %33 : tensor<1x2x1x1xi32>
    %35 = const 1.0 : f32
    yield %35, %34
  }
  return %12, %11, %8, %6, %11, %6
}
