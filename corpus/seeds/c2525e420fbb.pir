passfuzz 1
passes inline{size=390},simplify,dce{inline-once},inline,simplify,outline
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
input 9223372036854775807
input 15

func @main(%n: i64) -> i64 {
  %more = gt %n, %n : bool
  %r, %0 = if %more : i64, i64 {
    %n1 = sub %n, %n : i64
    %1 = sub %n1, %n : i64
    %n2 = sub %n1, %n : i64
    %b = call @main(%n2) : i64
    %2 = xor %n1, %1 : i64
    %3 = eq %2, %n1 : bool
    %a = call @main(%n1) : i64
    %sum = add %a, %b : i64
    yield %sum, %1
  } else {
    yield %n, %n
  }
  %4, %5 = if %more : i64, i64 {
    %6 = sub %n, %n : i64
    %7 = sub %6, %n : i64
    %8 = sub %6, %n : i64
    %9 = closure %10() : fn() -> (i64) {
      yield %n
    }
    %11 = ult %6, %8 : bool
    %12 = not %11 : bool
    %13 = if %12 : fn() -> (i64) {
      yield %9
    } else {
      yield %9
    }
    %14 = apply %13 : i64
    %15 = call @main(%14) : i64
    %16 = xor %6, %7 : i64
    %17 = eq %16, %6 : bool
    %18 = call @main(%6) : i64
    %19 = add %18, %15 : i64
    yield %19, %19
  } else {
    yield %n, %0
  }
  return %5
}
