passfuzz 1
passes inline{size=336},tuple-simplify,inline,outline,dce{inline-once},cse,licm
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

func @main(%n: i64) -> i64 {
  %more = gt %n, %n : bool
  %0 = const 1.0 : f32
  %1 = abs %0 : f32
  %2 = closure %3() : fn() -> (i64) {
    %4 = rsqrt %1 : f32
    %5, %6 = if %more : i64, f32 {
      %7 = sub %n, %n : i64
      %8 = call @main(%n) : i64
      yield %n, %0
    } else {
      yield %n, %0
    }
    print %6
    %9 = closure %10(%11: bool, %12: bool) : fn(bool, bool) -> (f32) {
      yield %1
    }
    %13 = if %more : fn(bool, bool) -> (f32) {
      %14 = closure %15(%16: bool, %17: bool) : fn(bool, bool) -> (f32) {
        yield %6
      }
      yield %14
    } else {
      yield %9
    }
    %18 = apply %13, %more, %more : f32
    %19 = convert %more : i64
    %20 = alloc %19 : buffer<2x3x2xi64>
    %21 = alloc %19 : buffer<2xi64>
    copy_into %20, %21
    yield %5
  }
  %22 = apply %2 : i64
  return %22
}
