passfuzz 1
passes tuple-simplify,unroll{trips=1 size=978},licm,simplify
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
  %0 = const 7 : i64
  %1 = const 3 : i64
  %2 = for %n, %0, %1, %n : i64 do(%3: i64, %4: i64) {
    %5 = add %3, %4 : i64
    %6 = convert %n : i32
    %7 = convert %6 : i64
    %8 = const 3 : i32
    %9 = convert %8 : i64
    %10 = min %9, %7 : i64
    %11 = alloc %10 : buffer<3x1xi64>
    %12 = reshape %11 : buffer<3x1xi64>
    %13 = reduce %12 combine=umax axis=0 : buffer<1xi64>
    %14 = const 0.0 : bf16
    %15 = const nan : bf16
    %16 = pow %15, %14 : bf16
    %17 = convert %16 : i64
    %18 = xor %5, %17 : i64
    yield %18
  }
  %19 = closure %20() : fn() -> () {
    %21 = uge %n, %n : bool
    yield
  }
  apply %19
  return %n
}
