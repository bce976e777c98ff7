passfuzz 1
passes inline,outline
input 0
input 1
input 2
input 3
input 4
input 5
input 16390
input 7
input 8
input 9
input 10
input 11
input 15
input 13
input 14
input 1048576

type T9 = T9a(i64)

func @main(%n: i64) -> i64 {
  %one = const 1 : i64
  %more = gt %n, %one : bool
  %0 = const 0.0 : f32
  %1 = abs %0 : f32
  %2 = const 1 : i64
  print %2
  %3 = closure %4() : fn() -> (i64) {
    %5 = rsqrt %1 : f32
    %6 = construct T9a(%n) : T9
    %7 = ref_new %6 : ref<T9>
    %8 = ref_read %7 : T9
    %9, %10 = match %8 : i64, i64 case T9a(%11: i64) {
      %12 = list %1 : list<f32>
      %13 = const -9223372036854775808 : i64
      list_set %12, %13, %1
      %14 = rand : i64
      %15 = ref_new %14 : ref<i64>
      ref_write %15, %13
      %16 = lt %1, %0 : bool
      %17 = abs %14 : i64
      %18 = uconvert %17 : f64
      %19 = alloc %17 : buffer<2xi64>
      %20 = const 1 : i64
      store %19, %n, %20
      %21 = const 0.0 : f64
      %22 = pow %18, %21 : f64
      %23 = not %16 : bool
      %24 = lt %1, %0 : bool
      print %24
      %25 = select %23, %11, %n : i64
      yield %25, %25
    }
    %26 = all_reduce %9 combine=mul channel=1 : i64
    %27 = if %more : i64 {
      %28 = sub %n, %one : i64
      %29 = sub %28, %one : i64
      %30 = call @main(%one) : i64
      %31 = shl %30, %one : i64
      %32 = const 17 : i64
      yield %32
    } else {
      yield %one
    }
    yield %10
  }
  %33 = apply %3 : i64
  return %33
}
