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
  %0 = const -140737488355328 : i64
  %1 = const 7 : i64
  %2 = closure %3() : fn() -> (fn() -> ()) {
    %4, %5 = for %0, %1, %n, %n, %0 : i64, i64 do(%6: i64, %7: i64, %8: i64) {
      %9 = add %6, %7 : i64
      %10 = const nan : bf16
      %11 = pow %10, %10 : bf16
      %12 = convert %11 : i64
      %13 = xor %9, %12 : i64
      %14 = const 1 : i64
      %15 = rem %13, %14 : i64
      %16 = const -inf : bf16
      %17 = list %10, %16, %10 : list<bf16>
      %18 = list_len %17 : i64
      %19 = sub %18, %8 : i64
      %20 = list_get %17, %19 : bf16
      yield %13, %15
    }
    print %5
    %21 = closure %22() : fn() -> () {
      yield
    }
    yield %21
  }
  %23 = apply %2 : fn() -> ()
  apply %23
  %24 = apply %2 : fn() -> ()
  return %n
}
