passfuzz 1
passes tuple-simplify,unroll{trips=1 size=978},licm,simplify
input 0
input 1
input 2
input 3
input 4
input 5
input 6
input 64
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
    %7 = const 0.0 : bf16
    %8 = rem %6, %4 : i64
    %9 = const nan : tensor<4x1xbf16>
    %10 = add %9, %7 : tensor<4x1xbf16>
    %11 = const 4.0 : tensor<2x1xbf16>
    %12 = add %11, %7 : tensor<2x1xbf16>
    %13 = const 3 : i64
    %14 = urem %8, %13 : i64
    %15 = const 0 : i64
    %16 = insert_slice %10, %12, %14, %15 : tensor<4x1xbf16>
    %17 = pow %7, %7 : bf16
    %18 = const nan : bf16
    print %18
    %19 = convert %17 : i64
    %20 = xor %6, %19 : i64
    yield %20
  }
  %21 = closure %22() : fn() -> () {
    %23 = const 0 : i64
    %24 = uge %n, %23 : bool
    yield
  }
  apply %21
  return %n
}
