passfuzz 1
passes tuple-simplify,fuse
input 0
input 1
input 2
input 3
input 4
input 5
input 0
input 7
input 8
input 9
input 10
input 11
input 12
input 13
input 14
input 15

func @main(%n: i64) -> i64 {
  %0 = const 0 : i64
  %1 = const 7 : i64
  %2, %3, %4 = for %0, %1, %n, %n, %1, %1 : i64, i64, i64 do(%5: i64, %6: i64, %7: i64, %8: i64) {
    %9 = add %5, %6 : i64
    %10 = const nan : bf16
    %11 = const -0.0 : tensor<1x1xbf16>
    %12 = to_buffer %11 : buffer<1x1xbf16>
    %13 = const 1 : i64
    %14 = load %12, %13, %7 : bf16
    %15 = abs %14 : bf16
    %16 = sqrt %15 : bf16
    %17 = max %16, %14 : bf16
    %18 = call @f1(%17) : tensor<1xi64>
    %19 = const nan : bf16
    %20 = pow %19, %10 : bf16
    %21 = convert %20 : i64
    %22 = xor %9, %21 : i64
    yield %22, %21, %6
  }
  print %3
  %23 = udiv %3, %4 : i64
  %24 = const 9223372036854775807 : i64
  %25 = sub %23, %24 : i64
  print %25
  %26 = closure %27() : fn() -> () {
    %28 = uge %n, %n : bool
    yield
  }
  apply %26
  return %n
}

func @f1(%0: bf16) -> tensor<1xi64> {
  %1 = call @f2(%0, %0, %0) : tensor<1xi64>
  %2 = rand : tensor<1xi64>
  return %2
}

func @f2(%0: bf16, %1: bf16, %2: bf16) -> tensor<1xi64> {
  %3 = const -1 : tensor<1xi64>
  %4 = const 0 : i64
  %5 = extract_slice %3, %4 : tensor<1xi64>
  return %5
}
