passfuzz 1
passes tuple-simplify,dce{inline-once},licm,simplify,unroll{trips=1 size=978}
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
  %0 = const 1 : i64
  %1 = alloc %0 : buffer<3x3xi64>
  %2, %3 = call @f1(%n, %1) : i64, buffer<3x3xi64>
  print %3
  print %3
  %4 = closure %5() : fn() -> () {
    %6 = uge %n, %n : bool
    yield
  }
  apply %4
  %7 = const -2 : i64
  %8 = closure %9() : fn() -> () {
    %10 = uge %n, %n : bool
    yield
  }
  return %7
}

func @f1(%0: i64, %1: buffer<3x3xi64>) -> i64, buffer<3x3xi64> {
  %2 = const 2 : i64
  %3 = min %0, %2 : i64
  %4 = const 0 : i64
  %5 = gt %3, %4 : bool
  %6, %7 = if %5 : i64, buffer<3x3xi64> {
    %8 = const 1 : i64
    %9 = sub %3, %8 : i64
    %10 = view_index %1, %4 axis=1 : buffer<3xi64>
    %11 = view_index %1, %4 axis=0 : buffer<3xi64>
    %12 = to_tensor %11 : tensor<3xi64>
    %13 = sub %8, %9 : i64
    %14 = neg %9 : i64
    %15 = const 1 : i64
    %16 = const [9223372036854775807, 3, 10] : tensor<3xi64>
    %17 = sub %12, %16 : tensor<3xi64>
    inplace %10, %17 combine=sub
    %18, %19 = call @f1(%9, %1) : i64, buffer<3x3xi64>
    %20 = extract_slice %12, %4 : tensor<3xi64>
    %21 = const -2 : tensor<3xi64>
    %22 = mul %20, %21 : tensor<3xi64>
    %23 = reduce %10 combine=add axis=0 : i64
    %24 = add %18, %23 : i64
    %25 = const 13 : tensor<3xi64>
    %26 = reduce %25 combine=add axis=0 : i64
    %27 = add %24, %26 : i64
    yield %27, %19
  } else {
    %28 = const 288230376151711745 : i64
    yield %28, %1
  }
  copy_into %7, %1
  %29 = sub %7, %1 : buffer<3x3xi64>
  %30 = list %29 : list<buffer<3x3xi64>>
  %31 = gt %6, %3 : bool
  assert %31 code=4
  %32 = concat_list %30 axis=1 : buffer<3x3xi64>
  return %6, %32
}
