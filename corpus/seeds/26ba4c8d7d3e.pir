passfuzz 1
passes inline{size=336},const-pool,inline,outline,const-prop,shuffle,unroll{trips=3}
input 0
input 1
input 2
input 3
input 4
input 5
input 16390
input 7
input 8
input -9223372036854775808
input 10
input 11
input 15
input 13
input 14
input 1048576

func @main(%n: i64) -> i64 {
  %one = const 1 : i64
  %more = gt %n, %one : bool
  %0 = const 0.0 : f32
  %1 = abs %0 : f32
  %2 = tuple %more, %1 : tuple<bool, f32>
  %3 = project %2 index=0 : bool
  %4 = project %2 index=1 : f32
  %5 = ref_new %4 : ref<f32>
  %6 = ref_read %5 : f32
  %7 = sub %6, %4 : f32
  ref_write %5, %7
  %8 = closure %9() : fn() -> (i64) {
    %10 = rsqrt %1 : f32
    %11 = if %more : i64 {
      %12 = sub %n, %one : i64
      %13 = div %12, %one : i64
      %14 = call @main(%one) : i64
      %15 = add %14, %one : i64
      yield %15
    } else {
      yield %one
    }
    yield %11
  }
  %16 = apply %8 : i64
  return %16
}
