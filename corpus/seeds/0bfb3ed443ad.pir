passfuzz 1
passes simplify,unroll,const-pool,tuple-simplify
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
input 5

func @main(%n: i64) -> i64 {
  %0 = closure %1() : fn() -> (list<i64>, i64) {
    %2 = list %n : list<i64>
    %3 = const -56105136274542050 : i64
    yield %2, %3
  }
  %4, %5 = apply %0 : list<i64>, i64
  %6 = list_get %4, %5 : i64
  %7 = list %n : list<i64>
  %8 = urem %n, %5 : i64
  %9 = ref_new %8 : ref<i64>
  %10 = const 7.0 : bf16
  %11 = sqrt %10 : bf16
  %12 = sqrt %11 : bf16
  %13 = umin %8, %6 : i64
  %14 = add %n, %13 : i64
  %15 = or %14, %5 : i64
  %16 = or %14, %5 : i64
  return %16
}
