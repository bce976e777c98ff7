passfuzz 1
passes const-pool,batch-mm
input 0
input 1200657927992514062
input 15
input 3
input 4
input 5
input 6
input 7
input 8
input 9
input 10
input 11
input 12
input 13
input 14
input 1

func @main(%n: i64) -> i64 {
  %0 = const 0 : i64
  %1 = const 7 : i64
  %2, %3, %4 = for %0, %1, %n, %n, %1, %1 : i64, i64, i64 do(%5: i64, %6: i64, %7: i64, %8: i64) {
    %9 = add %5, %6 : i64
    %10 = const 10.0 : bf16
    %11 = const -0.0 : tensor<1x1xbf16>
    %12 = to_buffer %11 : buffer<1x1xbf16>
    %13 = const 2147483648 : i64
    %14 = load %12, %13, %7 : bf16
    %15 = rsqrt %14 : bf16
    %16 = sqrt %15 : bf16
    %17 = max %16, %14 : bf16
    %18 = call @f1(%17) : tensor<1xi64>
    %19 = const nan : bf16
    %20 = pow %19, %10 : bf16
    %21 = uconvert %20 : i64
    %22 = xor %9, %21 : i64
    yield %22, %21, %6
  }
  %23 = const 4 : tensor<3x3xi64>
  %24 = const [[5, -48, 6, 0, 1], [119, 7, 71, 0, 2], [-1, 71, 37, -6, 3]] : tensor<3x5xi64>
  %25 = add %24, %3 : tensor<3x5xi64>
  %26 = matmul %23, %25 : tensor<3x5xi64>
  print %3
  print %4
  return %n
}

func @f1(%0: bf16) -> tensor<1xi64> {
  %1 = call @f2(%0, %0, %0) : tensor<1xi64>
  %2 = rand : tensor<1xi64>
  %3 = const 0 : i8
  %4 = const 17 : i8
  %5 = ushr %3, %4 : i8
  %6 = const 0 : i8
  %7 = const 5 : i8
  %8 = const 3 : i8
  %9, %10, %11, %12, %13 = while %7, %5, %5, %6 : i8, i8, i8, i8, bool test(%14: i8, %15: i8, %16: i8, %17: i8) {
    %18 = ule %17, %17 : bool
    %19 = uge %15, %16 : bool
    %20 = ge %14, %6 : bool
    %21 = xor %19, %18 : bool
    yield %20, %14, %16, %17, %15, %21
  } do(%22: i8, %23: i8, %24: i8, %25: i8, %26: bool) {
    %27 = const 7 : i8
    %28 = and %24, %27 : i8
    %29 = shr %25, %28 : i8
    %30 = const 7 : i8
    %31 = and %24, %30 : i8
    %32 = shr %25, %31 : i8
    %33 = udiv %23, %32 : i8
    %34 = sub %22, %8 : i8
    yield %34, %33, %29, %32
  }
  return %2
}

func @f2(%0: bf16, %1: bf16, %2: bf16) -> tensor<1xi64> {
  %3 = const 0 : tensor<1xi64>
  %4 = const 0 : i64
  %5 = extract_slice %3, %4 : tensor<1xi64>
  return %5
}
