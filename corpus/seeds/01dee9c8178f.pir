passfuzz 1
passes tuple-simplify,unroll{trips=1 size=978},licm,simplify
input 0
input 1
input -2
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
  %1 = const 2 : i64
  %2 = for %n, %0, %1, %n : i64 do(%3: i64, %4: i64) {
    %5 = add %3, %4 : i64
    %6 = const nan : bf16
    %7 = const nan : bf16
    %8 = pow %7, %6 : bf16
    %9 = convert %8 : i64
    %10 = xor %9, %5 : i64
    yield %10
  }
  %11 = closure %12() : fn() -> () {
    %13 = uge %n, %n : bool
    yield
  }
  apply %11
  return %n
}
