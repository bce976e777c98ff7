passfuzz 1
passes tuple-simplify,unroll{trips=1 size=978},inline,simplify,licm
input 0
input 1
input 2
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
input 15

func @main(%n: i64) -> i64 {
  %0 = const 0 : i64
  %1 = const 7 : i64
  %2 = const 3 : i64
  %3 = for %0, %1, %2, %n : i64 do(%4: i64, %5: i64) {
    %6 = add %4, %5 : i64
    %7 = const -1.0 : bf16
    %8 = const nan : bf16
    %9 = max %8, %8 : bf16
    %10 = tuple %9, %8 : tuple<bf16, bf16>
    %11 = const [536870912, 66] : tensor<2xi64>
    %12 = const true : bool
    %13 = const 2.0 : bf16
    %14 = ge %9, %13 : bool
    assert %14 code=6
    %15 = if %12 : tensor<2xi64> {
      %16 = call @f1(%9, %13, %9) : bf16
      yield %11
    } else {
      %17 = const [7, 0] : tensor<2xi64>
      yield %17
    }
    %18 = umin %11, %15 : tensor<2xi64>
    %19 = reduce %11 combine=xor axis=0 : i64
    %20 = convert %19 : bool
    %21 = convert %19 : bool
    %22 = const 0 : i64
    %23 = shr %15, %18 : tensor<2xi64>
    %24 = div %23, %11 : tensor<2xi64>
    %25 = urem %11, %24 : tensor<2xi64>
    %26 = concat %23, %25 axis=0 : tensor<4xi64>
    %27 = convert %8 : i64
    %28 = xor %6, %27 : i64
    yield %28
  }
  %29 = closure %30() : fn() -> () {
    %31 = uge %n, %n : bool
    yield
  }
  apply %29
  return %n
}

func @f1(%0: bf16, %1: bf16, %2: bf16) -> bf16 {
  %3 = le %0, %0 : bool
  %4 = select %3, %2, %1 : bf16
  %5 = const 0 : i64
  %6 = const 1 : i64
  %7 = const 3 : i64
  %8, %9, %10, %11, %12 = while %5, %5, %6 : i64, i64, i64, bf16, bf16 test(%13: i64, %14: i64, %15: i64) {
    %16 = lt %13, %6 : bool
    %17 = if %16 : bf16 {
      %18 = uconvert %15 : i64
      yield %4
    } else {
      %19 = ule %15, %14 : bool
      %20 = convert %19 : bf16
      %21 = add %4, %20 : bf16
      yield %21
    }
    yield %16, %13, %14, %15, %17, %17
  } do(%22: i64, %23: i64, %24: i64, %25: bf16, %26: bf16) {
    %27 = add %22, %7 : i64
    yield %27, %24, %23
  }
  return %11
}
