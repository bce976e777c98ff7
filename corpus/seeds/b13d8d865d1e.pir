passfuzz 1
passes simplify,outline,licm,simplify
input 0, [5.0, 2.0, 2.0]
input -4, [4.0]
input 4, [3.0, 2.0, 1.0]
input 268435456, [7.0, 7.0]
input -15, [0.0, 5.0]

func @main(%0: i64, %1: list<bf16>) -> bf16, f64, list<bf16>, f64, f64 {
  %2 = list_len %1 : i64
  %3 = convert %2 : f64
  %4 = const 32.0 : f64
  %5 = rem %3, %4 : f64
  %6 = const -4 : i8
  %7 = const -2 : i8
  %8 = const 65 : i8
  %9, %10 = for %6, %7, %8, %5, %1 : f64, list<bf16> do(%11: i8, %12: f64, %13: list<bf16>) {
    %14 = const -1.0 : f64
    %15 = sub %12, %14 : f64
    %16 = const 1.0000000000000002 : f64
    %17 = rem %15, %16 : f64
    yield %17, %13
  }
  %18 = sub %9, %5 : f64
  %19 = const inf : bf16
  %20 = sub %19, %19 : bf16
  %21 = const -0.0 : tensor<2x1xbf16>
  %22 = to_buffer %21 : buffer<2x1xbf16>
  %23, %24 = call @f1(%22, %22, %22) : bf16, buffer<2x1xbf16>
  %25 = const 0.0 : bf16
  %26 = sub %20, %25 : bf16
  %27 = const -32.0 : f64
  %28 = neg %26 : bf16
  %29 = const 63 : i64
  %30 = and %2, %29 : i64
  %31 = shr %0, %30 : i64
  %32 = const [[[1.0], [-6.0], [0.301]], [[-64.0], [0.0], [5.0]], [[6.0], [2.0], [-4.0]]] : tensor<3x3x1xbf16>
  %33 = to_buffer %32 : buffer<3x3x1xbf16>
  %34 = to_buffer %32 : buffer<3x3x1xbf16>
  copy_into %33, %34
  %35 = max %18, %27 : f64
  %36 = const 1.0000000000000002 : f64
  return %26, %35, %10, %9, %36
}

opaque func @f1(%0: buffer<2x1xbf16>, %1: buffer<2x1xbf16>, %2: buffer<2x1xbf16>) -> bf16, buffer<2x1xbf16> {
  %3 = const 1.0 : bf16
  %4 = const 1.0 : bf16
  %5 = const 1.0 : bf16
  %6 = eq %3, %5 : bool
  %7 = select %6, %3, %4 : bf16
  return %7, %2
}
