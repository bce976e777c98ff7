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
  %0 = closure %1() : fn() -> () {
    %2 = uge %n, %n : bool
    yield
  }
  apply %0
  %3 = const -2 : i64
  %4 = closure %5() : fn() -> () {
    %6 = uge %n, %n : bool
    yield
  }
  return %3
}
