passfuzz 1
passes inline{size=390},simplify,dce{inline-once},inline,outline
input 11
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
  %more = gt %n, %n : bool
  %r = if %more : i64 {
    %n1 = sub %n, %n : i64
    %0 = sub %n1, %n : i64
    %n2 = sub %n1, %n : i64
    %b = call @main(%n2) : i64
    %1 = xor %n1, %0 : i64
    %2 = eq %1, %n1 : bool
    %a = call @main(%n1) : i64
    %sum = add %a, %b : i64
    yield %sum
  } else {
    yield %n
  }
  %3 = if %more : i64 {
    %4 = sub %n, %n : i64
    %5 = sub %4, %n : i64
    %6 = sub %4, %n : i64
    %7 = sub %6, %n : i64
    %8 = call @main(%7) : i64
    %9 = xor %4, %5 : i64
    %10 = eq %9, %4 : bool
    %11 = call @main(%4) : i64
    %12 = add %11, %8 : i64
    yield %12
  } else {
    yield %n
  }
  return %3
}
