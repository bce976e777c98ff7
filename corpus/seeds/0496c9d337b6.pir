passfuzz 1
passes inline{size=336},const-pool,inline,outline,const-prop,shuffle,licm,const-pool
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
  %0 = rand : f32
  %1 = ref_new %0 : ref<f32>
  %2 = ref_read %1 : f32
  %3 = max %2, %0 : f32
  ref_write %1, %3
  %one = const 1 : i64
  %more = gt %n, %one : bool
  %r = if %more : i64 {
    %4 = const 15 : i64
    %5 = ushr %one, %4 : i64
    %6 = const 0 : i64
    %7 = le %5, %6 : bool
    %8 = if %7 : bool {
      %9 = shr %4, %n : i64
      %10 = gt %9, %n : bool
      %11 = if %10 : bool {
        yield %10
      } else {
        ref_write %1, %2
        yield %7
      }
      %12 = convert %9 : bool
      %13 = xor %11, %12 : bool
      yield %13
    } else {
      %14 = xor %7, %more : bool
      yield %14
    }
    %15 = const 3 : i64
    %16 = const 0 : i64
    %17 = const 2 : i64
    %18 = const 1 : i64
    %19, %20 = for %16, %17, %18, %one, %n : i64, i64 do(%21: i64, %22: i64, %23: i64) {
      %24 = const 1 : i64
      %25, %26, %27, %28 = for %4, %15, %24, %n, %n, %one, %18 : i64, i64, i64, i64 do(%29: i64, %30: i64, %31: i64, %32: i64, %33: i64) {
        %34 = add %29, %32 : i64
        yield %31, %32, %30, %n
      }
      %35 = sub %25, %26 : i64
      %36 = sub %28, %one : i64
      %37 = call @main(%35) : i64
      %38 = call @main(%35) : i64
      yield %38, %37
    }
    %sum = add %20, %n : i64
    yield %sum
  } else {
    yield %one
  }
  return %r
}
