passfuzz 1
passes tuple-simplify,cond-motion,shuffle{seed=97035}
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
  %0 = closure %1() : fn() -> (bool) {
    %2 = const 9223372036854775807 : i64
    %3 = gt %2, %n : bool
    %4 = gt %n, %n : bool
    print %4
    %5 = gt %n, %n : bool
    yield %5
  }
  %6 = list %n : list<i64>
  %7 = list_len %6 : i64
  %8 = list_len %6 : i64
  list_append %6, %8
  %9 = const 1 : i64
  %10 = and %7, %9 : i64
  list_set %6, %10, %10
  list_set %6, %9, %n
  %11 = apply %0 : bool
  print %11
  return %n
}
