passfuzz 1
passes inline{size=336},const-pool,inline,cse,cse,shuffle,unroll{trips=3},const-prop
input 0
input 1
input 2
input 3
input 4
input 5
input 1048576
input 7
input 17
input 9
input 10
input 11
input 15
input 13
input 14
input 9223372036854775807

type T9 = T9a(i64)

func @main(%n: i64) -> i64 {
  %one = const 1 : i64
  %more = gt %n, %one : bool
  %0 = const 0.0 : f32
  %1 = abs %0 : f32
  %2 = closure %3() : fn() -> (i64) {
    %4 = construct T9a(%n) : T9
    %5 = ref_new %4 : ref<T9>
    %6 = if %more : i64 {
      %7 = sub %n, %one : i64
      %8 = sub %7, %one : i64
      %9 = const 17 : i64
      %10 = call @main(%one) : i64
      yield %10
    } else {
      %11 = const 1.0 : f32
      %12 = pow %0, %11 : f32
      yield %one
    }
    yield %6
  }
  %13 = apply %2 : i64
  %14 = apply %2 : i64
  %15 = apply %2 : i64
  return %15
}
